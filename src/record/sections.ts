import { anyOf, wordsOf } from '../base/text.js';

/**
 * What a part of a record is for. The `head` speaks of the record as a whole: its preamble, status and links.
 * `options` holds what was weighed, imagined or shown as an example, and so states no decision.
 */
export type Zone = 'head' | 'decision' | 'body' | 'options';

const STANDARD_NAMES: [standard: string, pattern: RegExp][] = [
  ['status', /^(?:(?:adr|decision|current|document) )?status(?: and history| (?:and )?date)?$/],
  ['context', /^(?:(?:the )?(?:context|background|problem|motivation)(?: |$)|(?:decision|technical) context$)/],
  ['decision', /^(?:the |proposed |final )?decisions?(?: (?:outcomes?|made|taken|statement|record|summary|and .*))?$/],
  ['consequences', /^(?:(?:decision|expected) )?(?:consequences|implications)(?: |$)/],
];

const HEAD = new RegExp(
  `^${anyOf(`status, metadata, meta, header, document control, links, related, relations, relationships, references,
    see also, more information, supersedes, superseded, supercedes, superceded, supersession, replaces, changelog,
    change log, history, revision history`)}(?: |$)`,
);
const OPTIONS = new RegExp(
  `(?:^| )${anyOf(`alternatives?, options?, considered, rejected, discarded, declined, pros and cons, not chosen, against,
    non goals?, out of scope, future, open questions?, revisit, examples?, template, faq, what if, why not,
    ^when, ^if, ^how to`)}(?: |$)`,
);

/** A heading as a comparable name: lower case, unnumbered, and the standard name for the four classic sections. */
export function sectionName(heading: string): string {
  const name = wordsOf(heading.slice(0, 200).replace(/\{#[\w-]+\}|:[a-z_]+:/g, ''))
    .join(' ')
    .replace(/^(?:\d+ )+/, '');
  return STANDARD_NAMES.find(([, pattern]) => pattern.test(name))?.[0] ?? name;
}

export function isClassicSection(name: string): boolean {
  return STANDARD_NAMES.some(([standard]) => standard === name);
}

export function weighsOptions(words: string): boolean {
  return OPTIONS.test(words) && !/(?:^| )(?<!not )(?:chosen|selected)(?: |$)/.test(words);
}

export function zoneOf(name: string, parent: Zone | undefined): Zone {
  if (name === 'decision') return 'decision';
  if (name.startsWith('status')) return parent === 'options' ? parent : 'head';
  if (weighsOptions(name) || (parent === 'options' && !isClassicSection(name))) return 'options';
  if (HEAD.test(name)) return 'head';
  return parent === 'decision' && !isClassicSection(name) ? 'decision' : 'body';
}
