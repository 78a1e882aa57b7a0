import type { Lexicon } from '../lexicon.js';
import { german } from './de.js';
import { spanish } from './es.js';
import { french } from './fr.js';
import { japanese } from './ja.js';
import { korean } from './ko.js';
import { portuguese } from './pt.js';
import { simplifiedChinese, traditionalChinese } from './zh.js';

const LEXICONS = [spanish, portuguese, french, german, simplifiedChinese, traditionalChinese, japanese, korean];

/**
 * Returns all lexicons. If a text fits two languages equally, the earlier one wins. This is a function so that the
 * build can load the module lazily.
 */
export function lexicons(): readonly Lexicon[] {
  return LEXICONS;
}
