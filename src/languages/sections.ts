import { memoizeBounded } from '../base/collections.js';
import { hasAnyOf } from '../base/patterns.js';
import { wordsOf } from '../base/words.js';
import type { Section, Zone } from '../formats/document.js';
import { withoutDecoration } from '../formats/inline.js';
import type { Languages } from './foreign/languages.js';
import { type ForeignName, foreignNames } from './foreign/names.js';
import { WORDS } from './registry.js';

const CLASSIC = new Set<string>(WORDS.sections.standard.map(([name]) => name));

const AMENDS_NAME = /^amends$/;

function inEnglish(words: string, heading: string, languages: Languages | undefined): string {
  const nameOf = (some: string): ForeignName | undefined =>
    languages ? languages.name(some) : foreignNames(some, () => false).find((one) => !one.isShared);
  // A heading that translates to "amends" starts an amendment to the record itself, like the English "Amendment".
  const name = nameOf(words)?.name.replace(AMENDS_NAME, 'amendment');
  if (name || !hasAnyOf(heading, ':：')) return name ?? words;
  const [, label = '', rest = ''] = /^(.{1,30}?)[:：](.{1,200})/.exec(heading) ?? [];
  const opening = label ? nameOf(wordsOf(label).join(' ')) : undefined;
  return opening?.name === 'decision' ? ['decision', ...wordsOf(rest)].join(' ') : words;
}

const wordsOfHeading = memoizeBounded((heading) => {
  const words = wordsOf(withoutDecoration(heading))
    .join(' ')
    .replace(/^(?:\d+ )+/, '');
  return { words, standard: WORDS.sections.standard.find(([, pattern]) => pattern.test(words))?.[0] };
});

/**
 * Normalises a heading for comparison: lower case, without numbering, and translated into English. Variants of Status,
 * Context, Decision and Consequences become that standard name.
 */
export function sectionName(heading: string, languages?: Languages): string {
  const { words, standard } = wordsOfHeading(heading.slice(0, 200));
  return standard ?? inEnglish(words, heading, languages);
}

export function isClassicSection(name: string): boolean {
  return CLASSIC.has(name);
}

export const isAboutOptions = memoizeBounded(
  (words) => WORDS.sections.options.test(words) && !WORDS.sections.chosen.test(words),
);

export function zoneOf(name: string, parent: Zone | undefined): Zone {
  if (name === 'decision') return 'decision';
  if (name.startsWith('status')) return parent === 'options' ? parent : 'head';
  if (isAboutOptions(name) || (parent === 'options' && !isClassicSection(name))) return 'options';
  if (WORDS.sections.head.test(name)) return 'head';
  return parent === 'decision' && !isClassicSection(name) ? 'decision' : 'body';
}

/**
 * Returns the standard section that a section of this name is or substitutes for, such as `context` for "introduction".
 * Undefined if there is none.
 */
export function standardSectionFor(name: string): string | undefined {
  return isClassicSection(name) ? name : WORDS.sections.standIns.find(([, pattern]) => pattern.test(name))?.[0];
}

/** True if the heading is one word that usually names a section, such as "Summary", and so is not a title. */
export function isUsualSectionName(heading: string): boolean {
  if (heading.length >= 15 || heading.includes(' ')) return false;
  const name = sectionName(heading);
  return standardSectionFor(name) !== undefined || WORDS.sections.overview.test(name);
}

/** Returns the outermost section that passes the test, among this section and its ancestors. */
export function within(section: Section | undefined, test: (section: Section) => boolean): Section | undefined {
  return section && (within(section.parent, test) ?? (test(section) ? section : undefined));
}
