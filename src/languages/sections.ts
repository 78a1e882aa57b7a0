import { wordsOf } from '../base/words.js';
import type { Zone } from '../formats/document.js';
import { withoutDecoration } from '../formats/inline.js';
import type { Languages } from './foreign/languages.js';
import { foreignNames } from './foreign/names.js';
import { WORDS } from './registry.js';

/**
 * A heading as a comparable name: lower case, unnumbered, and the standard name for the four classic sections. One in
 * another language has its English name.
 */
export function sectionName(heading: string, languages?: Languages): string {
  const words = wordsOf(withoutDecoration(heading.slice(0, 200)))
    .join(' ')
    .replace(/^(?:\d+ )+/, '');
  const standard = WORDS.sections.standard.find(([, pattern]) => pattern.test(words))?.[0];
  const named = standard
    ? undefined
    : languages
      ? languages.name(words)
      : foreignNames(words).find((one) => !one.isShared);
  // As in English, such a heading opens an amendment to its own record.
  return standard ?? named?.name.replace(/^amends$/, 'amendment') ?? words;
}

export function isClassicSection(name: string): boolean {
  return WORDS.sections.standard.some(([standard]) => standard === name);
}

export function weighsOptions(words: string): boolean {
  return WORDS.sections.options.test(words) && !WORDS.sections.chosen.test(words);
}

export function zoneOf(name: string, parent: Zone | undefined): Zone {
  if (name === 'decision') return 'decision';
  if (name.startsWith('status')) return parent === 'options' ? parent : 'head';
  if (weighsOptions(name) || (parent === 'options' && !isClassicSection(name))) return 'options';
  if (WORDS.sections.head.test(name)) return 'head';
  return parent === 'decision' && !isClassicSection(name) ? 'decision' : 'body';
}

/** The standard section whose job one of this name does. */
export function jobOf(name: string): string | undefined {
  return isClassicSection(name) ? name : WORDS.sections.standIns.find(([, pattern]) => pattern.test(name))?.[0];
}

export function namesSection(heading: string): boolean {
  const name = heading.length < 15 && !heading.includes(' ') ? sectionName(heading) : '';
  return jobOf(name) !== undefined || WORDS.sections.overview.test(name);
}
