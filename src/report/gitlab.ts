import { toJson } from '../base/escape.js';
import { fingerprints } from './fingerprints.js';
import { findingLines, lastLineOf } from './github.js';
import type { Report } from './report.js';

export function gitlabCodeQuality({ findings }: Report): string {
  const prints = fingerprints(findings);
  return toJson(
    findings.map((finding, index) => ({
      description: findingLines(finding).join(' | '),
      check_name: finding.rule,
      fingerprint: prints[index],
      severity: finding.severity === 'error' ? 'major' : 'minor',
      location: { path: finding.path, lines: { begin: finding.line, end: lastLineOf(finding) } },
    })),
  );
}
