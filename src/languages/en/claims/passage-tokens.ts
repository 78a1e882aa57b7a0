import type { Passage } from '../../../formats/document.js';
import { type Inline, sliceInline } from '../../../formats/inline.js';
import { asReference, shapeOf, type Token, tokenize } from '../../tokens.js';
import { NAMES_A_KIND } from '../reference-words.js';
import * as cues from './cues.js';
import { EITHER_WAY_LABEL, wordingOf } from './labels.js';
import { isReference, leading, splitSentences } from './phrases.js';
import { AMENDING, mayHoldVerb, type Verbs, verbOffsets } from './verbs.js';
import { OPENS_WITH_RELATION } from './vocabulary.js';

const AMENDING_LABEL = /^amend(?:s|ed by)$/;
const tokensOf = new WeakMap<Passage, Token[]>();
const VERB_HEADING =
  /^(?:(?:partially|partly) )?(?:super[sc]ee?des|super[sc]ee?ded(?: in part)? by|replaces|amends|amended by)(?: in part)?$/;

export function wordTokens(text: string, at: number): Token[] {
  return text.split(' ').map((symbol) => ({ symbol, text: symbol, start: at, end: at }));
}

/** No clause reaches further from its verb, in characters. */
const REACH = 3000;

/** Of an endless passage, only the start and the stretches around its verbs. */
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

/** The value of a relation may be nothing but a record's slug, or its path on a site. */
function valueTokens(label: string, value: Inline): Token[] {
  const { start, text, visible } = value;
  const tokens = tokenizeNearVerbs(value);
  const written = visible.length < 300 && !isReference(tokens[0]) ? visible.trim() : '';
  if (!PAGE.test(written) || !/[a-z]{2}/.test(written) || !(mayHoldVerb(label) || AMENDING.mayBeIn(label)))
    return tokens;
  return [{ symbol: 'REF', text, start, end: start + text.length, reference: { file: written.replace(/\/$/, '') } }];
}

/** In "Supersedes decisions:2", what reads as the end of the label may name an external log. */
function namingLog(tokens: Token[], written: string): Token[] {
  const name = tokens[0]?.symbol === 'NUMBER' ? / ([a-z]+):$/i.exec(written.slice(-20))?.[1] : undefined;
  const id = tokens[0] && name && NAMES_A_KIND.test(name) && asReference(tokens[0]);
  return id ? tokens.with(0, { ...id, reference: { ...id.reference, logNames: `${name}:` } }) : tokens;
}

function fieldTokens({ whole, value }: Passage, label: string): Token[] {
  const at = whole.start;
  const written = whole.text.slice(0, value.start - at);
  const tokens = namingLog(valueTokens(label, value), written);
  // Under a label for both sides, the value may say which it is.
  if (EITHER_WAY_LABEL.test(label) && leading(tokens, OPENS_WITH_RELATION)) return tokens;
  const { words, remark } = wordingOf(label, written);
  const aside = remark ? [{ symbol: 'ASIDE', text: remark, start: at, end: at, inner: wordTokens(remark, at) }] : [];
  return [...wordTokens(words, at), ...aside, ...wordTokens(':', at), ...tokens];
}

/** A passage's tokens. A label that is not part of the text, as in front matter or a table, is put in front. */
export function passageTokens(passage: Passage): Token[] {
  let tokens = tokensOf.get(passage);
  if (!tokens) {
    const { label, whole, value } = passage;
    const labelled = label !== undefined && (whole === value || mayHoldVerb(label) || AMENDING_LABEL.test(label));
    tokens = labelled ? fieldTokens(passage, label) : tokenizeNearVerbs(whole);
    tokensOf.set(passage, tokens);
  }
  return tokens;
}

/** The words that a list item or paragraph continues: "This ADR supersedes:" above it, or a "Supersedes" heading. */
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
  // A list that has its own introduction continues that, and not the heading.
  const isIntroduced = lead?.kind === 'paragraph' && cues.LEADS_ELSEWHERE_TEXT.test(lead.whole.visible.slice(-80));
  return !isIntroduced &&
    verbs.mayBeIn(section.name) &&
    VERB_HEADING.test(section.name) &&
    listDepth <= 1 &&
    (!previous || listDepth)
    ? wordTokens(`${section.name} :`, whole.start)
    : [];
}

/** "Is an amendment to" and the label "Amendment to:" say "amends". */
export function withNounsAsVerbs(tokens: Token[]): Token[] {
  const at = tokens.findIndex(
    ({ symbol }, index) => symbol === 'amendment' && /^(?:to|of)$/.test(tokens[index + 1]?.symbol ?? ''),
  );
  const noun = tokens[at];
  const from = at === 0 ? 0 : shapeOf(tokens.slice(Math.max(0, at - 2), at)) === 'is an' ? at - 2 : -1;
  return noun && from >= 0
    ? [...tokens.slice(0, from), { ...noun, symbol: 'amends' }, ...tokens.slice(at + 2)]
    : tokens;
}
