import { francAll } from 'franc';
import type { Document } from '../formats/document.js';
import { proseLanguage, seemsEnglish } from '../languages/foreign/prose.js';
import type { Prose } from '../record/prose.js';

const SAMPLE = 2000;
/** The minimum sample length, by script. Detection by letter statistics is too often wrong for shorter text. */
const SHORTEST = { latin: 300, other: 20 };
/**
 * A language suggested by the record's words or headings is accepted if it is among this many of franc's best guesses.
 */
const PLAUSIBLE = 3;
const CODE_OR_ADDRESS = /\x60[^\x60]*\x60|https?:\/\/\S+/g;

const NAMES = new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });

/** Returns the `lang` field of the front matter, if it is the tag of a human language. */
export function declaredLanguage({ passages }: Document): string | undefined {
  const tag = passages.find(({ kind, label }) => kind === 'front-matter' && label === 'lang')?.value.text ?? '';
  return /^[a-z]{2}(?:-[A-Z][a-z]{3})?(?:-[A-Z]{2})?$/.test(tag) && NAMES.of(tag) ? tag : undefined;
}

/**
 * Returns the language tag for a record. A language that has a lexicon is detected by its words, and any other by
 * letter statistics (the franc library).
 */
export function languageOf({ blocks }: Prose, ofHeadings = 'en'): string {
  let sample = '';
  for (const { kind, isHead, text } of blocks)
    if (kind === 'paragraph' && !isHead && sample.length < SAMPLE)
      sample += `${text.slice(0, SAMPLE).replace(CODE_OR_ADDRESS, '')} `;
  if (sample.length >= SHORTEST.latin && seemsEnglish(sample)) return 'en';
  const known = proseLanguage(sample);
  const isShort =
    sample.length < ((sample.match(/[a-z]/gi)?.length ?? 0) * 3 < sample.length ? SHORTEST.other : SHORTEST.latin);
  if (known?.script || isShort) return known?.code ?? ofHeadings;
  const likely = francAll(sample)
    .slice(0, PLAUSIBLE)
    .flatMap(([code]) => (code === 'und' ? [] : new Intl.Locale(code).language));
  return [known?.code, ofHeadings, 'en'].find((code) => code && likely.includes(code)) ?? likely[0] ?? ofHeadings;
}
