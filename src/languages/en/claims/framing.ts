import type { Passage } from '../../../formats/document.js';
import { hasEmptyBox, type Inline } from '../../../formats/inline.js';
import type { NormalizedSource } from '../../../formats/source.js';
import { isAboutOptions } from '../../sections.js';
import { shapeOf, type Token, tokenize, withAsides } from '../../tokens.js';
import * as cues from './cues.js';
import { passageTokens } from './passage-tokens.js';
import { isReference, splitSentences } from './phrases.js';
import { openingRecord } from './subject-parts.js';
import { mayContainVerb } from './verbs.js';
import * as words from './vocabulary.js';

/** How the text around a passage affects the claims in it. */
export interface Framing {
  /** True if the passage only gives an example or discusses an option, and asserts nothing. */
  unasserted: boolean;
  /** True if the passage may not be the record's own statement, for example in a quotation or a changelog. */
  aside: boolean;
  /** True if no claim in the passage is certain enough to block. */
  doubtful: boolean;
  /** True if the passage or a note on it says that something, possibly the claim, takes effect only later. */
  waits: boolean;
  /** True if the passage or a note next to it says that only a part of the record is meant. */
  narrowed: boolean;
  /** The record that the list item, row or entry is about. */
  topic: Token | undefined;
  /** The last sentence of the paragraph above. */
  above: readonly Token[];
}

const RETAINS = words.containing(words.RETENTION);
const KEEPS = words.containing(`(?:${words.RETENTION}|stands?|unchanged)`);
const WAITS = words.containing('(?:takes? effect|only (?:after|once|when)|not yet|until then)');
const TURNED_DOWN =
  /(?:^|[.:—,|] )(?:rejected|declined|dismissed|discarded|not chosen|no)(?= [.:—,;|]| because| as| since|$)|we (?:rejected|declined|decided against)/;
const INTRODUCES_EXAMPLE = words.containing(
  `(?:${words.SUPPOSITION}|${words.MODAL}|${words.NEGATION}|like|such as|write|writes|phrases?|wording|forms?|allowed|possible|statuses)`,
);
const NOTICE = /^(?:! )?(?:note|important|warning|caution|tip|info|update|status)\b/;

function shortTokens(passage: Passage | undefined): readonly Token[] {
  return passage && passage.whole.text.length < 2000 ? passageTokens(passage) : [];
}

function lastSentence(passage: Passage | undefined): readonly Token[] {
  return splitSentences(shortTokens(passage)).at(-1) ?? [];
}

/** Returns the symbols of the sentence that introduces this passage and ends in a colon. Empty if there is none. */
function introduction({ lead, previous, listDepth, quoted }: Passage): string {
  const intro = listDepth ? lead : quoted && previous?.quoted ? undefined : previous;
  // "For example:" alone on its line is parsed as an empty field, but is really an introduction.
  const isSentence = intro?.label === undefined || INTRODUCES_EXAMPLE.test(intro.label);
  const shape = intro?.kind === 'paragraph' && (listDepth || quoted || isSentence) ? shapeOf(lastSentence(intro)) : '';
  return shape.endsWith(' :') ? shape.replace(words.EACH_ACCEPTANCE, '') : '';
}

const ASIDE_OR_STOP = /^(?:ASIDE|[.:])$/;

/**
 * Returns the record at the end of a list item such as "Amended by ADR-9". Items nested under it are about that record.
 */
function agentAtEnd(item: readonly Token[]): Token | undefined {
  const [marker, last] = item.filter(({ symbol }) => !ASIDE_OR_STOP.test(symbol)).slice(-2);
  return marker?.symbol === cues.AGENT_MARKER && isReference(last) ? last : undefined;
}

function topicOf(passage: Passage, tokens: readonly Token[]): Token | undefined {
  const { lead, listDepth, kind, label, section } = passage;
  // Fields under a line such as "**ADR-4: Polling**" describe that record.
  let caption = passage.previous;
  for (let steps = 0; steps < 10 && caption?.label !== undefined; steps++) caption = caption.previous;
  const isCaptioned =
    label !== undefined &&
    section.name !== '' &&
    section.name !== 'status' &&
    !/[.!]/.test(caption?.whole.visible.slice(-3) ?? '.');
  const isUnderHeading = section.heading && section.zone !== 'head' && kind !== 'heading' && /\d/.test(section.name);
  return (
    (listDepth ? openingRecord(tokens) : undefined) ??
    (lead && (lead.listDepth > 0 || kind === 'cell') && (kind !== 'cell' || lead.label === undefined)
      ? openingRecord(shortTokens(lead))
      : undefined) ??
    (lead?.listDepth ? agentAtEnd(shortTokens(lead)) : undefined) ??
    (isCaptioned && !listDepth ? openingRecord(shortTokens(caption)) : undefined) ??
    (isUnderHeading && section.heading ? openingRecord(tokenize(section.heading, true)) : undefined)
  );
}

/**
 * Returns the text that may qualify the passage: its first sub-item, the later cells of its row, a following field on
 * its extent, and a front matter comment on its line.
 */
function notesOn(passage: Passage, source: NormalizedSource): string {
  const { next, row = [], kind, value, whole } = passage;
  const cells = row
    .slice(0, 8)
    .filter((cell: Inline) => cell.text.length < 300 && cell.start > whole.start + whole.text.length);
  const isNote =
    next &&
    ((next.lead === passage && next.listDepth > 0 && passage.listDepth > 0 && !isReference(shortTokens(next)[0])) ||
      cues.EXTENT_LABEL.test(next.label ?? ''));
  const end = value.start + value.text.length;
  const comment =
    kind === 'front-matter' ? (/^["']?[ \t]+#(.*)/.exec(source.text.slice(end, end + 300))?.[1] ?? '') : '';
  return [
    ...cells.map((cell) => shapeOf(tokenize(cell))),
    isNote ? shapeOf(shortTokens(next)) : '',
    comment.toLowerCase().trim(),
  ]
    .filter(Boolean)
    .join(' | ');
}

export function framingOf(passage: Passage, tokens: readonly Token[], source: NormalizedSource): Framing {
  const { lead, previous, next, section, quoted, kind, label } = passage;
  const intro = introduction(passage);
  const shape = shapeOf(tokens.slice(0, 400));
  const notes = notesOn(passage, source);
  const below = next?.label === undefined && !next?.listDepth ? shortTokens(next) : [];
  const narrowsBelow =
    below[0]?.symbol === cues.RESTRICTION ||
    (cues.SCOPE_LABEL.test(next?.label ?? '') && words.SAYS_PART.test(shapeOf(shortTokens(next)))) ||
    (RETAINS.test(shapeOf(below)) && withAsides(below).some(isReference));
  const isQuotation = quoted && section.zone !== 'head' && !NOTICE.test(shape);
  const isAttributed = quoted && next?.quoted === true && shortTokens(next)[0]?.symbol === '—';
  const isOption =
    isAboutOptions(label ?? '') ||
    isAboutOptions(passage.rowKind ?? '') ||
    isAboutOptions(intro) ||
    (Boolean(lead?.listDepth) && isAboutOptions(shapeOf(shortTokens(lead).slice(0, 3))));
  const isIntroduced = intro !== '' && section.zone !== 'head' && !mayContainVerb(intro);
  const aside =
    isQuotation ||
    isIntroduced ||
    kind === 'title' ||
    cues.DOUBTFUL_LABEL.test(label ?? '') ||
    (kind === 'cell' && label === undefined) ||
    cues.PAST_OR_PLANS_SECTION.test(section.name);
  const waits = WAITS.test(shape) || WAITS.test(notes);
  return {
    unasserted:
      section.zone === 'options' ||
      isOption ||
      isAttributed ||
      hasEmptyBox(passage.whole.text) ||
      INTRODUCES_EXAMPLE.test(intro) ||
      (isQuotation && intro !== '') ||
      TURNED_DOWN.test(shape) ||
      TURNED_DOWN.test(notes),
    aside,
    doubtful: aside || narrowsBelow || waits || KEEPS.test(shape) || KEEPS.test(notes),
    waits,
    narrowed:
      words.SAYS_PART.test(notes) ||
      RETAINS.test(notes) ||
      (RETAINS.test(shape) && shape.length < 400) ||
      below[0]?.symbol === cues.RESTRICTION,
    topic: topicOf(passage, tokens),
    above:
      passage.listDepth > (previous?.listDepth ?? 0) || previous?.label !== undefined ? [] : lastSentence(previous),
  };
}
