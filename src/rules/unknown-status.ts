import { once, tally, unique } from '../base/collections.js';
import { isTypoOf } from '../base/nearest.js';
import { action, remedy } from '../base/remedy.js';
import { wordsOf } from '../base/words.js';
import { withoutDecoration } from '../formats/inline.js';
import { COMMON_STATUS_WORDS } from '../languages/en/finding-words.js';
import { WORDS } from '../languages/registry.js';
import { looseStatusAt } from '../languages/status-phrases.js';
import { configuredStatus } from '../log/catalogue.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import type { StatusStatement } from '../record/facts.js';
import { isAllowedStatus, policyAt } from './policy.js';
import { causes, locatedAt, statusPlace } from './problem-parts.js';
import type { Rule } from './rule.js';

const firstWord = ({ statement }: DecisionRecord): string => wordsOf(statement?.text ?? '')[0] ?? '';

/** True if the status is a known status word, an ordinary word such as "postponed", or only symbols. */
function isRecognisable({ text, understood }: StatusStatement): boolean {
  if (understood) return true;
  const words = wordsOf(withoutDecoration(text)).join(' ');
  return (
    WORDS.statusText.ordinary.test(words) || looseStatusAt(words.split(' ')) !== undefined || !/\p{L}/u.test(words)
  );
}

export const unknownStatus: Rule = {
  summary: 'A status is not a known word, and may be a typo',
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs, settings }) =>
    logs.logs.flatMap(({ records }) => {
      const unknown = records.filter(
        ({ path, status, statement }) =>
          status === 'other' &&
          statement &&
          !isRecognisable(statement) &&
          !configuredStatus(statement.text, settings.statuses) &&
          !isAllowedStatus(policyAt(settings, path).allowedStatuses, statement.text),
      );
      const uses = tally(unknown.map(firstWord));
      const known = once(() =>
        unique([...COMMON_STATUS_WORDS, ...records.filter(({ status }) => status !== 'other').map(firstWord)]),
      );
      // Unless it looks like a typo of a known status, a word is probably the team's own term. A long phrase always is.
      const isReportedAtChange = (record: DecisionRecord): boolean =>
        wordsOf(record.statement?.text ?? '').length <= 3 &&
        (settings.rules['unknown-status'] !== undefined || isTypoOf(firstWord(record), known()));
      // A word that three or more records use is part of the log's vocabulary.
      return unknown
        .filter((record) => (uses.get(firstWord(record)) ?? 0) < 3)
        .map((record) => ({
          ...locatedAt(statusPlace(record)),
          message: `${idOf(record)} has the unknown status "${record.statement?.text}"`,
          help: remedy`run ${action('status', argumentFor(record, logs), '<status>')}, or say what the word means under \`statuses\` in the config`,
          only: !isReportedAtChange(record) && ('on request' as const),
          detail: firstWord(record),
          causes: [causes.line(statusPlace(record))],
        }));
    }),
};
