import type { Zone } from '../../../formats/document.js';
import type { Claim } from '../../claim.js';
import type { Token } from '../../tokens.js';
import * as cues from './cues.js';
import { isReference, skipLeading } from './phrases.js';
import type { Verb } from './verbs.js';
import * as words from './vocabulary.js';

// The kinds of subject, and what the readers of each kind share.

export type Subject =
  /**
   * `stated` is false where the sentence has no subject, as in a field or a banner. `unlessAbout` is a record that
   * "this" may mean instead, unless that record turns out to be the object.
   */
  | { kind: 'self'; stated: boolean; partial: boolean; plain: boolean; unlessAbout?: Token }
  | { kind: 'records'; tokens: Token[]; partial: boolean; plain: boolean; qualifier: readonly Token[] }
  /** Something that the record talks about: "the rule above", "these limits". */
  | { kind: 'thing' };

/** What the text around a clause offers to a pronoun or a missing subject. */
export interface Surroundings {
  /** The sentence before this one, in the same passage. */
  previous: readonly Token[];
  /** For a clause in brackets, the words in front of the brackets. */
  host?: readonly Token[];
  /** The record that this list item or table row is about. */
  topic?: Token;
  /** The last sentence of the paragraph above. */
  above: readonly Token[];
  /** A paragraph of prose, which carries on from that one. A field, a status and a list item stand alone. */
  isRunningText: boolean;
  zone: Zone;
  source: Claim['source'];
}

/** With the verb whose subject is sought. */
export interface Context extends Surroundings {
  form: Verb['form'];
  passive: boolean;
  /** A form of "be" ties the verb to the words in front. */
  hasAuxiliary: boolean;
}

const LEAD_IN = words.startingWith(words.LEAD_IN);
export function self(plain: boolean, stated = true, partial = false, unlessAbout?: Token): Subject {
  return { kind: 'self', stated, partial, plain, unlessAbout };
}

export function records(tokens: Token[], partial: boolean, plain = false, qualifier: readonly Token[] = []): Subject {
  return { kind: 'records', tokens, partial: partial || tokens.some((token) => token.narrowed), plain, qualifier };
}

export function withoutLeadIn(tokens: readonly Token[]): readonly Token[] {
  return skipLeading(tokens, LEAD_IN);
}

/** The record that a sentence is about, when it opens with one. */
export function openingRecord(sentence: readonly Token[]): Token | undefined {
  const [first, second] = withoutLeadIn(sentence.slice(0, 12));
  if (isReference(first)) return first;
  return cues.LEADS_TO_TOPIC.test(first?.symbol ?? '') && isReference(second) ? second : undefined;
}
