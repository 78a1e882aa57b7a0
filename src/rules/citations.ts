import type { LogSet } from '../log/model.js';
import { type CitingFile, type Resolved, resolvedIn } from '../log/references/citing-file.js';
import { includingExternal } from '../log/references/resolution.js';
import { type CitingSentence, sentenceAt } from '../record/references/sentence.js';
import type { Problem } from './rule.js';

// Helpers for the rules that check citations in files outside the logs.

/**
 * Returns the file's references that the rules check: none for a generated or historical file. An id in the text of a
 * link is skipped, because the link itself is checked.
 */
export function checkedReferencesIn(logs: LogSet, file: CitingFile): Resolved[] {
  return file.leftAlone ? [] : resolvedIn(logs, file).filter(({ reference }) => reference.linkedTo === undefined);
}

/** Like `checkedReferencesIn`, but also resolves the references that point to an external log. */
export function checkedReferencesAnywhere(logs: LogSet, file: CitingFile): Resolved[] {
  return checkedReferencesIn(logs, file).map(includingExternal);
}

export function sentenceOf({ file, reference }: Resolved): CitingSentence {
  return sentenceAt(file.source, reference);
}

/** Returns the fields of a `Problem` that locate it at this citation. */
export function citationPlace(found: Resolved): Pick<Problem, 'at' | 'excerpt' | 'sentence'> {
  const { excerpt, sentence } = sentenceOf(found);
  return { at: { path: found.file.path, ...found.file.source.rangeOf(found.reference) }, excerpt, sentence };
}
