import { shapeOf, type Token } from '../../tokens.js';
import { isDescription } from '../remarks.js';
import * as cues from './cues.js';
import { isReference, leading } from './phrases.js';
import { glossOf, type Qualifier, readQualifier } from './qualifiers.js';
import * as words from './vocabulary.js';

/** One record that follows the verb, as its object or, after "by", as its agent. */
export interface Named extends Qualifier {
  token: Token;
}

type Extent = 'whole' | 'loosely-whole' | 'part';

const LONGEST_DESCRIPTION = 24;
const WHOLE_RECORD = words.exactly(words.WHOLE_RECORD);
const NOT_AN_OBJECT = words.startingWith(
  `(?:${words.NEGATION}|n/a|na|tbd|it|them|this|itself|by|when|if|with|in|on|for|to|at|is|are|see|and|or|(?:a|an|any)(?!(?: [a-z]+){0,2} ${words.PIECE}))`,
);
const LEAVES_PHRASE = words.containing(
  `(?:${words.FINITE_VERB}|${words.NEGATION}|${words.RELATION_VERB}|[.;—|]|but|because|since|while|so|(?<!the )per|with|via|using|(?<!the )following|after|like|unlike|than|, (?:and|as|which|the))`,
);
/** The description ends by placing a piece inside the record. */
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

/** What the words between the verb and a reference make of it. Undefined when the reference is not the object. */
function readDescription(tokens: readonly Token[]): Extent | undefined {
  const shape = shapeOf(tokens);
  if (!shape || (tokens.length < 12 && WHOLE_RECORD.test(`${shape} `))) return 'whole';
  if (WHOLE_APPROACH.test(shape)) return 'loosely-whole';
  if (tokens.length > LONGEST_DESCRIPTION || leading(tokens, NOT_AN_OBJECT) || LEAVES_PHRASE.test(shape))
    return undefined;
  return PIECE_OF.test(shape) ? 'part' : undefined;
}

/** Splits the words between two references into the first one's qualifier and the second one's description. */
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

interface Listed {
  token: Token;
  extent: Extent;
  /** The words after it that are its own. */
  qualifier: readonly Token[];
}

/** A record with no description of its own has the extent of the one before: "the limits in ADR-4 and ADR-5". */
function nextExtent(description: readonly Token[], inherited: Extent): Extent | undefined {
  if (cues.OPENS_PARTLY_SHAPE.test(shapeOf(description))) return 'part';
  return description.length ? readDescription(description) : inherited;
}

function listedRecords(tokens: readonly Token[]): Listed[] {
  const places = tokens.flatMap((token, index) => (isReference(token) ? [index] : []));
  const listed: Listed[] = [];
  let extent = readDescription(tokens.slice(0, places[0]));
  for (const [order, place] of places.entries()) {
    if (!extent) break;
    const next = places[order + 1];
    const mayContinue = next !== undefined && !leading(tokens.slice(next + 1), STARTS_CLAUSE);
    const split = mayContinue ? splitAtSeparator(tokens.slice(place + 1, next)) : undefined;
    const following: Extent | undefined = split && nextExtent(split[1], extent);
    listed.push({
      token: tokens[place] as Token,
      extent,
      qualifier: split && following ? split[0] : tokens.slice(place + 1),
    });
    extent = following;
  }
  return listed;
}

/** The list of records that these tokens begin with, each with its extent. */
export function readTargets(tokens: readonly Token[]): Named[] {
  const listed = listedRecords(tokens);
  const closing = readQualifier(listed.at(-1)?.qualifier ?? []);
  // In "ADR-4 and ADR-5 for retries only", the words at the end may speak of every record in the list.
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

/** "…the hourly poller (ADR-4)": something of a record that is named only in brackets. */
export function readBracketedObject(tokens: readonly Token[]): Named[] {
  const at = tokens.slice(0, 8).findIndex(({ symbol }) => symbol === 'ASIDE' || symbol === 'REF');
  const [description, inner = []] = [tokens.slice(0, Math.max(0, at)), tokens[at]?.inner];
  const isObject = at > 0 && !leading(description, NOT_AN_OBJECT) && !LEAVES_PHRASE.test(shapeOf(description));
  const glosses = WHOLE_RECORD.test(`${shapeOf(description)} `) ? [] : [glossOf(description, true)];
  const targets = isObject && isReference(inner[0]) ? readTargets(inner) : [];
  // In "(ADR-4 explains why)" the record is a subject.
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

/** "…and supersedes it", "…one clause of it", "…its retry rule", "…that limit": a record that was named earlier. */
export function readAntecedentAsObject(tokens: readonly Token[], token: Token): Named | undefined {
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

/** The qualifier of "this record", where that or a piece of it is the object. */
export function readSelfAsObject(tokens: readonly Token[]): Qualifier | undefined {
  if (leading(tokens, PIECE_NEARBY)) return { partial: true, doubtful: true, unreal: false, glosses: [] };
  const place = tokens.slice(0, LONGEST_DESCRIPTION).findIndex((token) => token.symbol === cues.DEMONSTRATIVE);
  if (place < 0 || !leading(tokens.slice(place), THIS_RECORD) || tokens.slice(0, place).some(isReference))
    return undefined;
  const extent = readDescription(tokens.slice(0, place));
  const qualifier = readQualifier(tokens.slice(place + 2));
  return extent && { ...qualifier, partial: qualifier.partial || extent === 'part' };
}
