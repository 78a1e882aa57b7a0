import { francAll } from 'franc';
import { proseLanguage, seemsEnglish } from '../languages/foreign/prose.js';
import type { Prose } from '../record/prose.js';

const SAMPLE = 2000;
/** The letters of a shorter text mislead too often. */
const SHORTEST = { latin: 300, other: 50 };
/** A language that its words or headings suggest stands if its letters put it among these many. */
const PLAUSIBLE = 3;
const CODE_OR_ADDRESS = /\x60[^\x60]*\x60|https?:\/\/\S+/g;

/** The tag of a record's language. One that we read is told by its words, and any other by its runs of letters. */
export function languageOf({ blocks }: Prose, ofHeadings = 'en'): string {
  const sentences = blocks.filter(({ kind, isHead }) => kind === 'paragraph' && !isHead).slice(0, 100);
  const sample = sentences
    .map(({ text }) => text.slice(0, SAMPLE).replace(CODE_OR_ADDRESS, ''))
    .join(' ')
    .slice(0, SAMPLE);
  const known = proseLanguage(sample);
  const isShort = sample.length < (/[^\P{L}\p{sc=Latin}]{3}/u.test(sample) ? SHORTEST.other : SHORTEST.latin);
  if (known?.script || isShort) return known?.code ?? ofHeadings;
  if (seemsEnglish(sample)) return 'en';
  const likely = francAll(sample)
    .slice(0, PLAUSIBLE)
    .flatMap(([code]) => (code === 'und' ? [] : new Intl.Locale(code).language));
  return [known?.code, ofHeadings, 'en'].find((code) => code && likely.includes(code)) ?? likely[0] ?? ofHeadings;
}
