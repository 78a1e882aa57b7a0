import { matchesPattern } from '../base/linear.js';
import { nameOf } from '../base/paths.js';
import { action, remedy } from '../base/remedy.js';
import { hasNumberPlaceholder } from '../languages/record-name.js';
import type { DecisionRecord } from '../log/model.js';
import { policyAt } from './policy.js';
import { causes } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** True if the file name matches the pattern. A draft such as `XXXX-title.md` is also tried with a number filled in. */
export function matchesFileNamePattern(pattern: string, { path, name, log }: DecisionRecord): boolean {
  const file = nameOf(path);
  if (matchesPattern(pattern, file)) return true;
  if (!hasNumberPlaceholder(name)) return false;
  const model = log.records.findLast((other) => other.name.kind === 'numbered')?.name;
  const numbered =
    (model?.prefix ?? name.prefix) + (model?.digits ?? '0001') + file.slice(name.prefix.length + name.digits.length);
  return matchesPattern(pattern, numbered);
}

export const fileNamePattern: Rule = {
  summary: "A record's file name does not match `fileNamePattern`",
  severity: 'error',
  setting: 'fileNamePattern',
  check: ({ logs, settings }) =>
    logs.records.flatMap((record): Problem | [] => {
      const { path, name } = record;
      const pattern = policyAt(settings, path).fileNamePattern;
      if (!pattern || matchesFileNamePattern(pattern, record)) return [];
      return {
        at: { path },
        message: `${nameOf(path)} does not match \`fileNamePattern\`, which is ${pattern}`,
        help: remedy`rename it; ${action('verify', '--fix')} then updates the links to it`,
        // Use only the slug, so that renumbering the record does not make an existing finding look new.
        detail: name.slug,
        causes: [causes.name(record)],
      };
    }),
};
