import type { Wording } from '../base/remedy.js';
import { worded } from '../base/remedy.js';
import type { Finding, Report } from './report.js';

/** A finding whose remedy is not worded yet. */
export type Found = Omit<Finding, 'help'> & { help: Wording };

/** What a check came to. */
export interface Conclusion {
  records: number;
  existing: number;
  findings: Found[];
  /** What a dry run of `--fix` would leave. */
  remaining?: Found[];
}

/** `program` is how the reader starts adr-guard. */
export function toReport(
  { records, existing, findings, remaining }: Conclusion,
  notes: readonly Wording[],
  strict = false,
  program?: string,
): Report {
  const word = (found: Found): Finding => ({
    ...found,
    help: worded(found.help, { program, save: found.ref ? 'commit' : 'stage' }),
  });
  return {
    ok: !findings.some(({ severity }) => strict || severity === 'error'),
    records,
    existing,
    commands: [],
    findings: findings.map(word),
    notes: notes.map((note) => worded(note, { program })),
    ...(remaining && { remaining: remaining.map(word) }),
  };
}
