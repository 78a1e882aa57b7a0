/**
 * The English word lists and patterns. Headings, labels and statuses in other languages are translated into these words
 * first.
 */
export { english as WORDS } from './en/lexicon.js';
