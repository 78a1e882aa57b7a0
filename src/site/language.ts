import { francAll } from 'franc';
import { proseLanguage, seemsEnglish } from '../languages/foreign/prose.js';
import type { Prose } from '../record/prose.js';

const SAMPLE = 2000;
/** The letters of a shorter text mislead too often. */
const SHORTEST = 100;
/** How close a language must come to the best match to be still possible. Terse English is far from typical. */
const CLOSE = { english: 0.8, other: 0.93 };
const CODE_OR_ADDRESS = /\x60[^\x60]*\x60|https?:\/\/\S+/g;

/** The tag of a record's language. One that we read is told by its words, and any other by its runs of letters. */
export function languageOf({ blocks }: Prose, ofHeadings = 'en'): string {
  const sentences = blocks.filter(({ kind, isHead }) => kind === 'paragraph' && !isHead).slice(0, 100);
  const sample = sentences
    .map(({ text }) => text.slice(0, SAMPLE).replace(CODE_OR_ADDRESS, ''))
    .join(' ')
    .slice(0, SAMPLE);
  const known = proseLanguage(sample);
  if (known?.script || sample.length < SHORTEST) return known?.code ?? ofHeadings;
  if (seemsEnglish(sample)) return 'en';
  const close = francAll(sample.slice(0, SAMPLE / 2))
    .filter(([code, score]) => code !== 'und' && score > (code === 'eng' ? CLOSE.english : CLOSE.other))
    .map(([code]) => new Intl.Locale(code).language);
  // Italian has many of the small words of Spanish.
  return [known?.code, ofHeadings, 'en'].find((code) => code && close.includes(code)) ?? close[0] ?? ofHeadings;
}
