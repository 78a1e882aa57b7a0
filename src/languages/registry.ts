import { english } from './en/lexicon.js';
import type { EnglishWords } from './en/words.js';

/** What the rules know. Headings, labels and statuses in other languages are read into these. */
export const WORDS: EnglishWords = english;
