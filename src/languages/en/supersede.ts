// The only place that spells out the verb "supersede" as a pattern. Patterns that look for the verb in a user's text
// are built from these sources, so that all accept the same misspellings: with a c, and with a double e.

/** Pattern source for the verb without its ending. */
export const SUPERSEDE_STEM = 'super[sc]ee?d';

export const SUPERSEDES = `${SUPERSEDE_STEM}es`;
export const SUPERSEDED = `${SUPERSEDE_STEM}ed`;
export const SUPERSEDING_WORD = `${SUPERSEDE_STEM}ing`;

/** Pattern source for the noun, which has a different stem. */
export const SUPERSESSION = 'super[sc]ession';

/** The spellings that count as the status "superseded", separated by commas. Statuses are looked up, not matched. */
export const SUPERSEDED_STATUS_WORDS = 'superseded, superceded, superseeded, superceeded, supersceded, superseed';

/** Like `SUPERSEDED`, but also matches "supersceded", which `SUPERSEDED_STATUS_WORDS` accepts. */
export const SUPERSEDED_IN_STATUS = SUPERSEDED.replace('[sc]', '[sc]+');

/** The stem in the notation of a lexicon's phrases, which has only `(a|b)` for alternatives. */
export const SUPERSEDE_STEM_AS_PHRASE = SUPERSEDE_STEM.replace('[sc]', '(s|c)').replace('e?', '(e|)');

/**
 * The one pattern that finds a supersession verb: supersede, supersedes, superseded and superseding, in any case, and
 * the same spelt with a c or a double e. It only finds candidates. It has no `g` flag, so `test` keeps no state.
 */
export const SUPERSESSION_VERB: RegExp = new RegExp(String.raw`\b${SUPERSEDE_STEM}(?:es?|ed|ing)\b`, 'i');
