import type { LogSet } from '../log/model.js';
import { type CitingFile, type Resolved, resolvedIn } from '../log/references/citing-file.js';
import { anywhere } from '../log/references/resolution.js';
import { type Sentence, sentenceAt } from '../record/references/sentence.js';
import type { Problem } from './rule.js';

// What the rules take from the references in a file outside the logs.

/** The text of a link says nothing that the link does not. */
export function judgedIn(logs: LogSet, file: CitingFile): Resolved[] {
  return file.leftAlone ? [] : resolvedIn(logs, file).filter(({ reference }) => reference.linkedTo === undefined);
}

/** The same, each with what it means in an external log. */
export function judgedAnywhere(logs: LogSet, file: CitingFile): Resolved[] {
  return judgedIn(logs, file).map(anywhere);
}

export function sentenceOf({ file, reference }: Resolved): Sentence {
  return sentenceAt(file.source, reference);
}

/** The part of a problem that says where it is. */
export function citationPlace(found: Resolved): Pick<Problem, 'at' | 'excerpt' | 'sentence'> {
  const { excerpt, sentence } = sentenceOf(found);
  return { at: { path: found.file.path, ...found.file.source.rangeOf(found.reference) }, excerpt, sentence };
}
