import { groupBy } from '../base/collections.js';
import { capitalize } from '../base/prose.js';
import { sectionName } from '../languages/sections.js';
import { isConvention, readableRecords } from '../log/conventions.js';
import { idOf } from '../log/ids.js';
import type { DecisionLog } from '../log/model.js';
import { locatedAt, titlePlace } from './parts.js';
import type { Problem, Rule } from './rule.js';

/** Sections that a record has only when there is something to put in them. */
const OPTIONAL = /^(?:status|links|related|references|see also|more information|notes|appendix|changelog|)(?: |$)/;

/** Outlines vary more than names and statuses do, so a section has to be all but universal. */
const SECTION_SHARE = 0.95;

function checkLog(log: DecisionLog, configured: readonly string[]): Problem[] {
  const records = readableRecords(log);
  const outlines = [...groupBy(records, ({ facts }) => facts.sections ?? '')].map(([sections, holders]) => ({
    names: sections.split('|'),
    holders,
  }));
  const counts = new Map<string, number>();
  for (const { names, holders } of outlines)
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + holders.length);
  const usual = [...counts]
    .filter(([name, count]) => !OPTIONAL.test(name) && isConvention(count, records.length, SECTION_SHARE))
    .map(([name]) => name);
  const expected = [...new Set([...configured, ...usual])];

  return outlines.flatMap(({ names, holders }) => {
    const missing = expected.filter((name) => !names.some((own) => ` ${own} `.includes(` ${name} `)));
    if (!missing.length) return [];
    const listed = missing.map((name) => `"${capitalize(name)}"`).join(' or ');
    const reason = missing.some((name) => configured.includes(name))
      ? '`requiredSections` asks for'
      : 'nearly every record of its log has';
    return holders.map((record) => ({
      ...locatedAt(titlePlace(record)),
      message: `${idOf(record)} has no ${listed} section, which ${reason}`,
      help: missing.length > 1 ? 'add the sections' : 'add the section',
    }));
  });
}

export const missingSection: Rule = {
  summary: 'A record lacks a section that nearly all of its log has, or that the config asks for',
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs, settings }) => logs.logs.flatMap((log) => checkLog(log, settings.requiredSections.map(sectionName))),
};
