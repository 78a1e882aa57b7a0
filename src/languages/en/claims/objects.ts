import { shapeOf, type Token } from '../../tokens.js';
import { isDescription } from '../remarks.js';
import * as cues from './cues.js';
import { isReference, leading } from './phrases.js';
import { glossOf, type Qualifier, readQualifier } from './qualifiers.js';
import * as words from './vocabulary.js';

/** A record named after the verb: its object ("supersedes ADR-4") or its agent ("superseded by ADR-9"). */
export interface VerbTarget extends Qualifier {
  token: Token;
}

type ObjectExtent = 'whole' | 'loosely-whole' | 'part';

const LONGEST_DESCRIPTION = 24;
const WHOLE_RECORD = words.exactly(words.WHOLE_RECORD);
const NOT_AN_OBJECT = words.startingWith(
  `(?:${words.NEGATION}|n/a|na|tbd|it|them|this|itself|by|when|if|with|in|on|for|to|at|is|are|see|and|or|(?:a|an|any)(?!(?: [a-z]+){0,2} ${words.PIECE}))`,
);
const ENDS_NOUN_PHRASE = words.containing(
  `(?:${words.FINITE_VERB}|${words.NEGATION}|${words.RELATION_VERB}|[.;—|]|but|because|since|while|so|(?<!the )per|with|via|using|(?<!the )following|after|like|unlike|than|, (?:and|as|which|the))`,
);
/** Matches words that lead up to a reference and name only a part of that record, such as "the retry limit in". */
const PIECE_OF = words.endingWith(
  '(?:(?:of|in|from|under|within|across|that|which|(?:[a-z]+ed|made|set|given|taken|chosen) by)(?: (?:the|both|our)(?: [a-z]+)?)?|^(?:the|that|those)(?: [a-z]+)?|^what)',
);
const WHOLE_APPROACH = words.exactly(
  '(?:the|that) (?:(?:earlier|previous|original|whole|entire) )?(?:approach|design|proposal|plan)(?: [a-z]+(?:ed|en))? (?:of|in|from)',
);
const SEPARATOR = /^(?:,|and|or|&|\/|\+|plus)$/;
const CLAUSE_INSIDE = words.containing(
  `(?:${words.FINITE_VERB}|${words.SUBORDINATOR}|${words.RELATION_VERB}|but|not|REF)`,
);
const STARTS_CLAUSE = words.startingWith(
  `(?:(?:'s(?: [a-z]+){1,3} )?${words.FINITE_VERB}|(?!sections|clauses|parts|decisions|as|its)[a-z]+s(?= (?:the|a|an|why|how|what|it|this|that)))`,
);

/**
 * Decides from the words between the verb and a reference whether the whole record or a part is meant. Undefined if the
 * reference is not the verb's object.
 */
function readDescription(tokens: readonly Token[]): ObjectExtent | undefined {
  const shape = shapeOf(tokens);
  if (!shape || (tokens.length < 12 && WHOLE_RECORD.test(`${shape} `))) return 'whole';
  if (WHOLE_APPROACH.test(shape)) return 'loosely-whole';
  if (tokens.length > LONGEST_DESCRIPTION || leading(tokens, NOT_AN_OBJECT) || ENDS_NOUN_PHRASE.test(shape))
    return undefined;
  return PIECE_OF.test(shape) ? 'part' : undefined;
}

/**
 * Splits the words between two references at "and" or a comma: into those that follow the first reference, and those
 * that lead up to the second.
 */
function splitAtSeparator(
  gap: readonly Token[],
): [qualifier: readonly Token[], description: readonly Token[]] | undefined {
  if (gap.every((token) => token.symbol === 'ASIDE')) return [gap, []];
  const last = gap.findLastIndex((token) => SEPARATOR.test(token.symbol));
  if (last < 0) return undefined;
  const qualifier = gap.slice(0, gap[last - 1]?.symbol === ',' ? last - 1 : last);
  const description = gap.slice(last + 1);
  const describes = !description.length || cues.DESCRIBES_NEXT_SHAPE.test(shapeOf(description));
  return describes && !CLAUSE_INSIDE.test(shapeOf(qualifier)) ? [qualifier, description] : undefined;
}

interface ListedTarget {
  token: Token;
  extent: ObjectExtent;
  /** The tokens after the reference that belong to it, and not to the next one. */
  qualifier: readonly Token[];
}

/**
 * Decides whether the next record in a list is meant wholly or in part. With no words before it, it is treated like the
 * previous one, as in "the limits in ADR-4 and ADR-5".
 */
function nextExtent(description: readonly Token[], inherited: ObjectExtent): ObjectExtent | undefined {
  if (cues.OPENS_PARTLY_SHAPE.test(shapeOf(description))) return 'part';
  return description.length ? readDescription(description) : inherited;
}

function listedRecords(tokens: readonly Token[]): ListedTarget[] {
  const places = tokens.flatMap((token, index) => (isReference(token) ? [index] : []));
  const listed: ListedTarget[] = [];
  let extent = readDescription(tokens.slice(0, places[0]));
  for (const [order, place] of places.entries()) {
    if (!extent) break;
    const next = places[order + 1];
    const mayContinue = next !== undefined && !leading(tokens.slice(next + 1), STARTS_CLAUSE);
    const split = mayContinue ? splitAtSeparator(tokens.slice(place + 1, next)) : undefined;
    const following: ObjectExtent | undefined = split && nextExtent(split[1], extent);
    listed.push({
      token: tokens[place] as Token,
      extent,
      qualifier: split && following ? split[0] : tokens.slice(place + 1),
    });
    extent = following;
  }
  return listed;
}

/** Reads the list of records at the start of these tokens, and for each one whether only a part is meant. */
export function readTargets(tokens: readonly Token[]): VerbTarget[] {
  const listed = listedRecords(tokens);
  const closing = readQualifier(listed.at(-1)?.qualifier ?? []);
  // In "ADR-4 and ADR-5 for retries only", the final words may apply to every record in the list.
  const hedged = closing.hedged || closing.glosses.some(({ text }) => !isDescription(text, true));
  const shared: Qualifier = {
    ...closing,
    partial: false,
    doubtful: closing.doubtful || closing.partial || (hedged && listed.at(-1)?.qualifier[0]?.symbol === ','),
    hedged,
    glosses: closing.glosses.filter(({ narrows }) => narrows),
  };
  const isChoice = listed.some(({ token }) => tokens[tokens.indexOf(token) - 1]?.symbol === cues.ALTERNATIVE);
  return listed.flatMap(({ token, extent, qualifier }) => {
    const found = qualifier.length ? readQualifier(qualifier) : shared;
    if (found.unreal || closing.unreal) return [];
    const partial = found.partial || extent === 'part' || Boolean(token.narrowed);
    const doubtful = found.doubtful || isChoice || extent === 'loosely-whole';
    return { ...found, token, partial, doubtful, hedged: found.hedged || isChoice };
  });
}

/** Reads an object whose record is named only in brackets, as in "supersedes the hourly poller (ADR-4)". */
export function readBracketedObject(tokens: readonly Token[]): VerbTarget[] {
  const at = tokens.slice(0, 8).findIndex(({ symbol }) => symbol === 'ASIDE' || symbol === 'REF');
  const [description, inner = []] = [tokens.slice(0, Math.max(0, at)), tokens[at]?.inner];
  const isObject = at > 0 && !leading(description, NOT_AN_OBJECT) && !ENDS_NOUN_PHRASE.test(shapeOf(description));
  const glosses = WHOLE_RECORD.test(`${shapeOf(description)} `) ? [] : [glossOf(description, true)];
  const targets = isObject && isReference(inner[0]) ? readTargets(inner) : [];
  // Skip a record that starts a sentence of its own, as in "(ADR-4 explains why)".
  return targets
    .filter((target) => target.partial || !target.glosses.length)
    .map((target) => ({
      ...target,
      glosses: [...glosses, ...target.glosses],
      doubtful: true,
      hedged: true,
    }));
}

const FOLLOWING_PIECE = words.containing(`(?:${words.PIECE}|${words.PART_ADVERB}|one)`);

const THAT_THING = words.startingWith('(?:that|those)(?: [a-z]+){1,3}(?= [.,;:—]|$)');
const THAT_RECORD = words.startingWith('that (?:adr|record|decision)(?= [.,;:—]|$)');

/**
 * Reads an object that refers back to the record `token`: "supersedes it", "one clause of it", "its retry rule",
 * "that limit".
 */
export function readAntecedentAsObject(tokens: readonly Token[], token: Token): VerbTarget | undefined {
  if (leading(tokens, THAT_THING) && !tokens.slice(0, 5).some(isReference))
    return { token, partial: !leading(tokens, THAT_RECORD), doubtful: true, hedged: true, unreal: false, glosses: [] };
  const place = tokens.findIndex(({ symbol }) => symbol === cues.PRONOUN || symbol === cues.POSSESSIVE_PRONOUN);
  if (place < 0 || place > 8 || tokens.slice(0, place + 2).some(isReference)) return undefined;
  const shape = shapeOf(tokens.slice(0, place));
  const isPossessive = tokens[place]?.symbol === cues.POSSESSIVE_PRONOUN;
  const isPiece = isPossessive ? !shape : cues.ENDS_AT_OWNER_SHAPE.test(shape) && FOLLOWING_PIECE.test(shape);
  const qualifier = readQualifier(isPossessive ? [] : tokens.slice(place + 1));
  return (isPiece || !shape) && !qualifier.unreal
    ? { ...qualifier, token, partial: isPiece || qualifier.partial, doubtful: true }
    : undefined;
}

const PIECE_NEARBY = words.startingWith(`(?:the|${words.PIECE})(?: (?:[a-z]+|NUMBER)){0,5} (?:above|below)`);
const THIS_RECORD = words.startingWith('this (?:adr|record|decision|document|one)');

/**
 * Reads an object that is "this record" or a part of it, and returns how the nearby words affect the claim. Undefined
 * for any other object.
 */
export function readSelfAsObject(tokens: readonly Token[]): Qualifier | undefined {
  if (leading(tokens, PIECE_NEARBY)) return { partial: true, doubtful: true, unreal: false, glosses: [] };
  const place = tokens.slice(0, LONGEST_DESCRIPTION).findIndex((token) => token.symbol === cues.DEMONSTRATIVE);
  if (place < 0 || !leading(tokens.slice(place), THIS_RECORD) || tokens.slice(0, place).some(isReference))
    return undefined;
  const extent = readDescription(tokens.slice(0, place));
  const qualifier = readQualifier(tokens.slice(place + 2));
  return extent && { ...qualifier, partial: qualifier.partial || extent === 'part' };
}
