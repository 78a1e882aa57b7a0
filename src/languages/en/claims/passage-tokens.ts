import type { Passage } from '../../../formats/document.js';
import { type Inline, sliceInline } from '../../../formats/inline.js';
import { asReference, shapeOf, type Token, tokenize } from '../../tokens.js';
import { NAMES_A_KIND } from '../reference-words.js';
import { SUPERSEDED, SUPERSEDES } from '../supersede.js';
import * as cues from './cues.js';
import { EITHER_WAY_LABEL, wordingOf } from './labels.js';
import { isReference, leading, splitSentences } from './phrases.js';
import { AMENDING, mayContainVerb, type Verbs, verbOffsets } from './verbs.js';
import { OPENS_WITH_RELATION } from './vocabulary.js';

const AMENDING_LABEL = /^amend(?:s|ed by)$/;
const tokensOf = new WeakMap<Passage, Token[]>();
const VERB_HEADING = new RegExp(
  `^(?:(?:partially|partly) )?(?:${SUPERSEDES}|${SUPERSEDED}(?: in part)? by|replaces|amends|amended by)(?: in part)?$`,
);

/** Makes zero-length tokens at offset `at`, for words that the grammar needs but that are not in the text there. */
export function wordTokens(text: string, at: number): Token[] {
  return text.split(' ').map((symbol) => ({ symbol, text: symbol, start: at, end: at }));
}

/** The maximum distance, in characters, that a clause is assumed to extend from its verb. */
const REACH = 3000;

/**
 * Tokenizes a passage. For a very long one, only its start and the text around each supersession verb are tokenized.
 */
export function tokenizeNearVerbs(inline: Inline): Token[] {
  if (inline.text.length < 20 * REACH) return tokenize(inline, true);
  const stretches = [{ start: 0, end: REACH }];
  for (const offset of verbOffsets(inline.text)) {
    const last = stretches.at(-1);
    if (last && offset - REACH <= last.end) last.end = offset + REACH;
    else stretches.push({ start: offset - REACH, end: offset + REACH });
  }
  return stretches.flatMap(({ start, end }) => [
    ...tokenize(sliceInline(inline, start, end), true),
    ...wordTokens('.', inline.start + start),
  ]);
}

const PAGE = /^[\w./-]*\/[a-z\d][\w.-]*\/?$|^[a-z]+(?:-[a-z\d]+){2,}(?:\.\w+)?$/;

/** Tokenizes a field's value. In a relation's field, a value that is only a slug or a site path becomes a reference. */
function valueTokens(label: string, value: Inline): Token[] {
  const { start, text, visible } = value;
  const tokens = tokenizeNearVerbs(value);
  const written = visible.length < 300 && !isReference(tokens[0]) ? visible.trim() : '';
  if (!PAGE.test(written) || !/[a-z]{2}/.test(written) || !(mayContainVerb(label) || AMENDING.mayBeIn(label)))
    return tokens;
  return [{ symbol: 'REF', text, start, end: start + text.length, reference: { file: written.replace(/\/$/, '') } }];
}

/**
 * In "Supersedes decisions:2", the word "decisions" is parsed as part of the label, but may name an external log. This
 * adds it to the reference.
 */
function withLogName(tokens: Token[], written: string): Token[] {
  const name = tokens[0]?.symbol === 'NUMBER' ? / ([a-z]+):$/i.exec(written.slice(-20))?.[1] : undefined;
  const id = tokens[0] && name && NAMES_A_KIND.test(name) && asReference(tokens[0]);
  return id ? tokens.with(0, { ...id, reference: { ...id.reference, logNames: `${name}:` } }) : tokens;
}

function fieldTokens({ whole, value }: Passage, label: string): Token[] {
  const at = whole.start;
  const written = whole.text.slice(0, value.start - at);
  const tokens = withLogName(valueTokens(label, value), written);
  // Under a label such as "Supersedes / Superseded by", a value that starts with its own verb gives the direction.
  if (EITHER_WAY_LABEL.test(label) && leading(tokens, OPENS_WITH_RELATION)) return tokens;
  const { words, remark } = wordingOf(label, written);
  const aside = remark ? [{ symbol: 'ASIDE', text: remark, start: at, end: at, inner: wordTokens(remark, at) }] : [];
  return [...wordTokens(words, at), ...aside, ...wordTokens(':', at), ...tokens];
}

/**
 * Returns a passage's tokens, cached. If its label is not part of its text, as in front matter or a table, the label's
 * words come first.
 */
export function passageTokens(passage: Passage): Token[] {
  let tokens = tokensOf.get(passage);
  if (!tokens) {
    const { label, whole, value } = passage;
    const labelled = label !== undefined && (whole === value || mayContainVerb(label) || AMENDING_LABEL.test(label));
    tokens = labelled ? fieldTokens(passage, label) : tokenizeNearVerbs(whole);
    tokensOf.set(passage, tokens);
  }
  return tokens;
}

/**
 * Returns the earlier words that a list item or paragraph continues, such as "This ADR supersedes:" above it or a
 * "Supersedes" heading.
 */
export function inheritedOpening(passage: Passage, verbs: Verbs): Token[] {
  const { lead, previous, section, kind, listDepth, whole } = passage;
  if (passage.label !== undefined || (kind !== 'paragraph' && (kind !== 'cell' || lead))) return [];
  if (lead && lead.whole.text.length < 2000 && (verbs.mayBeIn(lead.label ?? '') || verbs.mayBeIn(lead.whole.visible))) {
    const sentence = splitSentences(passageTokens(lead)).at(-1) ?? [];
    const opens = cues.OPENS_LIST_SHAPE.test(shapeOf(sentence)) && !sentence.some(isReference);
    if (opens) return sentence.map((token) => ({ ...token, start: whole.start, end: whole.start }));
  }
  const followsBareWord =
    section.name === 'status' && cues.VERB_ALONE_TEXT.test(previous?.whole.visible.slice(0, 40) ?? '');
  if (followsBareWord && cues.POINTS_ON_TEXT.test(whole.visible.slice(0, 40)))
    return wordTokens('superseded ,', whole.start);
  // A list with its own introduction, such as "See also:", continues that introduction and not the heading.
  const isIntroduced = lead?.kind === 'paragraph' && cues.LEADS_ELSEWHERE_TEXT.test(lead.whole.visible.slice(-80));
  return !isIntroduced &&
    verbs.mayBeIn(section.name) &&
    VERB_HEADING.test(section.name) &&
    listDepth <= 1 &&
    (!previous || listDepth)
    ? wordTokens(`${section.name} :`, whole.start)
    : [];
}

const TO_OR_OF = /^(?:to|of)$/;

/** Replaces "is an amendment to" and the label "Amendment to:" with the verb "amends". */
export function withNounsAsVerbs(tokens: Token[]): Token[] {
  const at = tokens.findIndex(
    ({ symbol }, index) => symbol === 'amendment' && TO_OR_OF.test(tokens[index + 1]?.symbol ?? ''),
  );
  const noun = tokens[at];
  const from = at === 0 ? 0 : shapeOf(tokens.slice(Math.max(0, at - 2), at)) === 'is an' ? at - 2 : -1;
  return noun && from >= 0
    ? [...tokens.slice(0, from), { ...noun, symbol: 'amends' }, ...tokens.slice(at + 2)]
    : tokens;
}
