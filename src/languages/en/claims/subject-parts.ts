import type { Zone } from '../../../formats/document.js';
import type { Claim } from '../../claim.js';
import type { Token } from '../../tokens.js';
import * as cues from './cues.js';
import { isReference, skipLeading } from './phrases.js';
import type { EnglishVerb } from './verbs.js';
import * as words from './vocabulary.js';

// The kinds of grammatical subject, and the helpers that their readers share.

export type ClauseSubject =
  /**
   * This record. `stated` is false if the sentence has no subject, as in a field or a banner. `unlessAbout` is another
   * record that "this" may mean, unless that record turns out to be the object.
   */
  | { kind: 'self'; stated: boolean; partial: boolean; plain: boolean; unlessAbout?: Token }
  | { kind: 'records'; tokens: Token[]; partial: boolean; plain: boolean; qualifier: readonly Token[] }
  /** Something that is not a record, such as "the rule above" or "these limits". */
  | { kind: 'thing' };

/** The text around a clause, used to resolve a pronoun or a missing subject. */
export interface ClauseSurroundings {
  /** The sentence before this one, in the same passage. */
  previous: readonly Token[];
  /** For a clause in brackets, the words in front of the brackets. */
  host?: readonly Token[];
  /** The record that this list item or table row is about. */
  topic?: Token;
  /** The last sentence of the paragraph above. */
  above: readonly Token[];
  /**
   * True for a paragraph of prose, which may continue the paragraph above. A field, a status and a list item do not.
   */
  isRunningText: boolean;
  zone: Zone;
  source: Claim['source'];
}

/** The text around a clause, plus the form and voice of the verb whose subject is being looked for. */
export interface SubjectContext extends ClauseSurroundings {
  form: EnglishVerb['form'];
  passive: boolean;
  /** True if a form of "be" links the verb to the words before it. */
  hasAuxiliary: boolean;
}

const LEAD_IN = words.startingWith(words.LEAD_IN);
export function selfSubject(plain: boolean, stated = true, partial = false, unlessAbout?: Token): ClauseSubject {
  return { kind: 'self', stated, partial, plain, unlessAbout };
}

export function recordsSubject(
  tokens: Token[],
  partial: boolean,
  plain = false,
  qualifier: readonly Token[] = [],
): ClauseSubject {
  return { kind: 'records', tokens, partial: partial || tokens.some((token) => token.narrowed), plain, qualifier };
}

export function withoutLeadIn(tokens: readonly Token[]): readonly Token[] {
  return skipLeading(tokens, LEAD_IN);
}

/** Returns the record that a sentence starts with ("ADR-4 …", "In ADR-4 …"), which is taken as its topic. */
export function openingRecord(sentence: readonly Token[]): Token | undefined {
  const [first, second] = withoutLeadIn(sentence.slice(0, 12));
  if (isReference(first)) return first;
  return cues.LEADS_TO_TOPIC.test(first?.symbol ?? '') && isReference(second) ? second : undefined;
}
