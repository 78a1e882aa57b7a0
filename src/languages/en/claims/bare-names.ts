import { asReference, type Token } from '../../tokens.js';
import * as cues from './cues.js';
import { leading } from './phrases.js';
import type { EnglishClause } from './reading.js';
import * as words from './vocabulary.js';

// A field or a status may name a record without "ADR" or a link: by its number alone, or by its title in quotes.

const NUMBERED_NOUN = words.startingWith(String.raw`(?:decisions?|records?|number|no(?: \.)?)(?= NUMBER)`);
/** Tokens that may follow a record's number, but would not follow a quantity. */
const ENDS_LIST = words.startingWith(`(?:[.;:—]|ASIDE|${words.WHEN}|because|since|which|see)`);

const QUOTE_OR_CODE = /^(?:QUOTE|CODE)$/;

/** Unwraps a number that is alone in quotes or code, or a quotation that starts with an id. */
function unwrapped(token: Token): Token[] {
  const [first, ...more] = QUOTE_OR_CODE.test(token.symbol) ? (token.inner ?? []) : [];
  const isId = first?.symbol === 'NUMBER' ? !more.length : first?.symbol === 'REF' && token.symbol === 'QUOTE';
  return first && isId ? [first, ...more] : [token];
}

function byName(tokens: readonly Token[]): readonly Token[] {
  const [first, ...rest] = tokens;
  const isTitle =
    first?.symbol === 'QUOTE' && (first.inner?.length ?? 0) > 1 && (!rest.length || leading(rest, ENDS_LIST) > 0);
  return isTitle ? [{ ...first, symbol: 'REF', reference: { title: first.text } }, ...rest] : tokens;
}

/** Turns the numbers or the quoted title at the start of a field's or status's value into references. */
export function withBareNames(written: readonly Token[], { source }: Pick<EnglishClause, 'source'>): readonly Token[] {
  if (source === 'prose') return written;
  const tokens = written.slice(leading(written, NUMBERED_NOUN));
  const end = tokens.findIndex((token) => !cues.IN_LIST_OF_IDS.test(token.symbol));
  const [list, rest] = end < 0 ? [tokens, []] : [tokens.slice(0, end), tokens.slice(end)];
  const listed = list.flatMap(unwrapped);
  if (!listed.some(({ symbol }) => symbol === 'NUMBER' || symbol === 'REF')) return byName(written);
  const isClosed = !rest.length || leading(rest, ENDS_LIST) > 0;
  if (!isClosed && !/^\p{Lu}/u.test(rest[0]?.text ?? '')) return written;
  const named = listed.map((token) => {
    // A single "0" means "none", and is not a record's number.
    const id = token.text === '0' ? token : asReference(token);
    return isClosed || id === token ? id : { ...id, reference: { ...id.reference, needsTitle: true as const } };
  });
  return [...named, ...rest];
}
