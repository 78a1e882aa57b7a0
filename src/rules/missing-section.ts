import { groupBy, memoize, unique } from '../base/collections.js';
import { capitalize } from '../base/prose.js';
import { wordsOf } from '../base/words.js';
import { sectionName, standardSectionFor } from '../languages/sections.js';
import { isConvention, readableRecords } from '../log/conventions.js';
import { idOf } from '../log/ids.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { policyAt } from './policy.js';
import { causes, locatedAt, titlePlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** The only sections that a log's convention can require. Authors add the others when they have something to say. */
const CORE_SECTIONS = ['context', 'decision', 'consequences'];

/**
 * The share of a log's records that must have a section before it is expected. It is higher than for file names and
 * statuses, because outlines vary more.
 */
const SECTION_SHARE = 0.95;

/** True if one of `names` contains `name` as whole words, as "decision outcome" contains "decision". */
const isAmong = (name: string, names: readonly string[]): boolean =>
  names.some((own) => ` ${own} `.includes(` ${name} `));

/**
 * True if the heading counts as the section `name`. A section that the config requires must have that name. One that is
 * only the log's convention may have any heading with the same purpose.
 */
function countsAsSection(heading: string, name: string, configured: readonly string[]): boolean {
  return `${heading} `.startsWith(`${name} `) || (!configured.includes(name) && standardSectionFor(heading) === name);
}

/**
 * Returns the heading to show in the message for the English section name `name`, in the wording and language of the
 * config or the log.
 */
function headingOf(name: string, required: readonly string[], records: readonly DecisionRecord[]): string {
  const anchors = records
    .filter(({ facts }) => facts.language)
    .slice(-20)
    .flatMap(({ facts }) => facts.anchors?.split('|') ?? []);
  const own = [...required, ...anchors].find(
    (heading) => sectionName(heading) === name && !isAmong(name, [wordsOf(heading).join(' ')]),
  );
  const words = own ? wordsOf(own).join(' ') : undefined;
  return capitalize(words?.replace(/^[\d ]+/, '') ?? name);
}

function checkLog(log: DecisionLog, required: readonly string[], judged: ReadonlySet<DecisionRecord>): Problem[] {
  const configured = required.map((heading) => sectionName(heading));
  const records = readableRecords(log);
  const outlines = [...groupBy(records, ({ facts }) => facts.sections ?? '')].map(([sections, holders]) => ({
    names: sections.split('|'),
    holders,
  }));
  const counts = new Map<string, number>();
  for (const { names, holders } of outlines)
    for (const name of names) counts.set(name, (counts.get(name) ?? 0) + holders.length);
  const usual = CORE_SECTIONS.filter((name) => isConvention(counts.get(name) ?? 0, records.length, SECTION_SHARE));
  const expected = unique([...configured, ...usual]);

  const headingFor = memoize((name: string) => headingOf(name, required, records));
  const mayBeLeftOut = (name: string): boolean =>
    name === 'consequences' || (name === 'context' && (counts.get(name) ?? 0) < records.length - 1);

  return outlines.flatMap(({ names, holders }) => {
    const absent = expected.filter((name) => !isAmong(name, names));
    // If the record has headings that are rare in its log, the missing content may be under one of them.
    const hasOwnOutline = names.some((name) => name !== '' && (counts.get(name) ?? 0) * 4 < records.length);
    return (absent.length ? holders.filter((record) => judged.has(record)) : []).flatMap((record) => {
      // Use the anchors, because they include the headings of every level.
      const anchors = record.facts.anchors?.split('|') ?? [];
      const headings = anchors.map((anchor) => sectionName(anchor));
      // A rejected record has no consequences and is often left short, so it needs only the configured sections.
      const asked = record.status === 'rejected' ? absent.filter((name) => configured.includes(name)) : absent;
      // In a language without spaces, such as Japanese, a heading with a remark after the section name is not
      // translated to English. Compare the start of the heading instead.
      const startsSomeHeading = (name: string): boolean =>
        Boolean(record.facts.language) && anchors.some((anchor) => anchor.startsWith(headingFor(name).toLowerCase()));
      const missing = asked.filter(
        (name) => !headings.some((heading) => countsAsSection(heading, name, configured)) && !startsSomeHeading(name),
      );
      if (!missing.length) return [];
      const listed = missing.map((name) => `"${headingFor(name)}"`).join(' or ');
      const isAskedFor = missing.some((name) => configured.includes(name));
      const reason = isAskedFor ? '`requiredSections` asks for' : 'nearly every record of its log has';
      return {
        ...locatedAt(titlePlace(record)),
        message: `${idOf(record)} has no ${listed} section, which ${reason}`,
        help: missing.length > 1 ? 'add the sections' : 'add the section',
        detail: record.status === 'proposed' ? 'proposed' : '',
        causes: isAskedFor ? [] : [causes.unfinished(record)],
        only:
          !isAskedFor &&
          (hasOwnOutline || record.facts.isSignpost || record.status === 'proposed' || missing.every(mayBeLeftOut)) &&
          'on request',
        // Do not blame a change if the record's status and sections are unchanged, even if the convention is new.
        wasIn: ({ logs, pathBefore }) => {
          const earlier = logs.byPath.get(pathBefore(record.path));
          return !isAskedFor && earlier?.status === record.status && earlier.facts.sections === record.facts.sections;
        },
      };
    });
  });
}

export const missingSection: Rule = {
  summary: 'A record lacks a core section that nearly all other records have, or one that the config requires',
  severity: 'warning',
  learnsFromLog: true,
  check: ({ logs, settings }) =>
    logs.logs.flatMap((log) =>
      [...groupBy(readableRecords(log), ({ path }) => policyAt(settings, path).requiredSections)].flatMap(
        ([required, asked]) => checkLog(log, required, new Set(asked)),
      ),
    ),
};
