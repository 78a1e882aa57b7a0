/** What the rules know. Headings, labels and statuses in other languages are read into these. */
export { english as WORDS } from './en/lexicon.js';
