import { unique } from '../base/collections.js';
import { printable, toJson } from '../base/escape.js';
import { encodePath } from '../base/paths.js';
import type { Range } from '../base/spans.js';
import { RULES } from '../rules/registry.js';
import { fingerprints } from './fingerprints.js';
import type { Report } from './report.js';
import { failureLines } from './text.js';

/**
 * Builds a SARIF message. Square brackets and braces are escaped, because SARIF reads them as links and placeholders.
 */
function message(text: string): { text: string } {
  const unlinked = printable(text).replace(/[\\[\]]/g, '\\$&');
  return { text: unlinked.replace(/[{}]/g, '$&$&') };
}

function physicalLocation({ path, line, column, endLine, endColumn }: Range & { path: string }): object {
  const uri = encodePath(Buffer.from(path).toString());
  return {
    artifactLocation: { uri, uriBaseId: '%SRCROOT%' },
    region: { startLine: line, startColumn: column, endLine, endColumn },
  };
}

export function sarifLog(report: Report, version: string): string {
  const { findings, notes } = report;
  const names = unique(findings.map(({ rule }) => rule));
  const prints = fingerprints(findings);
  const rules = names.map((id) => ({
    id,
    shortDescription: { text: RULES[id].summary },
    fullDescription: { text: `${RULES[id].summary}.` },
    help: { text: `Run \`adr-guard explain ${id}\` for the reason, and for a wrong and a right example.` },
  }));
  const results = findings.map((finding, index) => ({
    ruleId: finding.rule,
    ruleIndex: names.indexOf(finding.rule),
    level: finding.severity,
    message: message(`${finding.message}. Help: ${finding.help}`),
    locations: [{ physicalLocation: physicalLocation(finding) }],
    relatedLocations: finding.related.slice(0, 100).map((place, order) => ({
      id: order + 1,
      physicalLocation: physicalLocation(place),
      message: message(place.message),
    })),
    partialFingerprints: { 'adrGuard/v1': prints[index] },
  }));
  const toolExecutionNotifications = [
    ...failureLines(report).map((line) => ({ level: 'error', message: message(line) })),
    ...notes.map((note) => ({ level: 'note', message: message(note) })),
  ];
  return toJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'adr-guard', version, rules } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        results,
      },
    ],
  });
}
