import { anyOf, wordsOf } from '../base/text.js';
import { NARROWING, PART_ADVERB, PIECE, startingWith } from './claims/vocabulary.js';
import { type Inline, sliceInline } from './markdown/inline.js';

export interface Field {
  /** Lower-case words. Absent for the text in front of the first label. */
  label?: string;
  /** The label and the value together. */
  whole: Inline;
  value: Inline;
}

const KNOWN_LABEL = `${anyOf(`(?:adr |decision |current )?status, state, date, deciders?, decision[ -]makers?, authors?,
  owners?, reviewers?, approvers?, consulted, informed, category, tags, title, related(?: to| adrs?)?, relates to,
  amends, amended[ -]by, extends, refines, see also, issues?, tickets?, technical story, last updated, updated, created,
  super[sc]ede[sd]?(?:[ _-]by)?, replaces, replaced[ _-]by, obsoletes`)}`;
const NAME = String.raw`\p{L}[\p{L}\p{N} '()/&,_-]{0,48}?`;
const BOLD_LABEL = String.raw`(\*\*|__)([\p{L}][\p{L}\p{N}\s'()/&,-]{0,48}?) ?(?:[:：]\1|\1 ?[:：])`;
const LINE_LABEL = String.raw`(?<=^[ \t]{0,20})(?:\p{Extended_Pictographic}\ufe0f? ?)?([*_]?)(${NAME}) ?(?:[:：]\3|\3[:：])(?!//)`;
const RUN_ON_LABEL = String.raw`(?<=\s|(?:^|\s)(?:[*_]{1,3}|[[:]))(${KNOWN_LABEL.replaceAll(' ', '\\s')})[:：](?=\s)`;
const LABEL = new RegExp(`${BOLD_LABEL}|${LINE_LABEL}|${RUN_ON_LABEL}`, 'gimu');
const IS_KNOWN = new RegExp(`^${KNOWN_LABEL}$`);
const ENDS_KNOWN = new RegExp(`\\s${KNOWN_LABEL}$`, 'i');
const QUALIFIES = startingWith(`(?:${PART_ADVERB}|${NARROWING}|${PIECE}|but|if|once|when)`);
/** `**Status** Accepted`, `Status - Accepted`, and a term of a definition list. */
const BOLD_FIELD =
  /^\s*(\*\*|__|(?=\w+\s*\n:|status(?:\s[-–—=]\s|\r?\n)))(status|date|category)\1(?:[ \t]*[-–—=|][ \t]|\s*\n: |\r?\n|\s*$|\s(?=\S+\s*$))/i;

export function labelName(written: string): string {
  return wordsOf(written.replace(/([a-z])([A-Z])/g, '$1 $2')).join(' ');
}

/** A few words that name something, as opposed to the start of a sentence. */
function isLabelLike(name: string): boolean {
  return name.split(' ').length <= 4 && !/(?:^| )(?:this|we|it|is|are|was|adr \d+)(?: |$)/.test(name);
}

/** Whether the line that begins here only carries on the one above. */
function continuesSentence(text: string, lineStart: number): boolean {
  const above = text.slice(Math.max(0, lineStart - 30), lineStart).trimEnd();
  return /[/,&]$/.test(above) || (/\p{L}$/u.test(above) && /^\p{Ll}/u.test(text.charAt(lineStart)));
}

/** In `**Status: Accepted**` the closing marks are no part of the value. */
function valueEnd(text: string, start: number, next: number = text.length): number {
  const opening = /(?<!\S)(?:[*_]{1,3}|\[)$/.exec(text.slice(Math.max(0, start - 4), start))?.[0];
  const closing = opening ? text.slice(start, next).indexOf(opening === '[' ? ']' : opening) : -1;
  return closing >= 0 && /^[\s*_\]]*$/.test(text.slice(start + closing, next)) ? start + closing : next;
}

function followsDivider(text: string, start: number): boolean {
  return /[·•|]\s+[*_]*$/.test(text.slice(Math.max(0, start - 8), start));
}

/**
 * Splits a paragraph at its labels. Line breaks count for little, so that re-wrapping changes nothing: a bold label
 * opens a field anywhere, and a plain one only in a paragraph that is made of fields, or at the top of the record.
 */
export function splitFields(inline: Inline, inPreamble: boolean): Field[] {
  const { visible } = inline;
  const bold = visible.length < 600 ? BOLD_FIELD.exec(visible) : null;
  if (bold) return [{ label: labelName(bold[2] ?? ''), whole: inline, value: sliceInline(inline, bold[0].length) }];
  if (!/[:：]/.test(visible)) return [{ whole: inline, value: inline }];

  const textStart = visible.search(/[\p{L}\p{N}\ue000\ue001]/u);
  const labels: { name: string; start: number; end: number }[] = [];
  LABEL.lastIndex = 0;
  for (let found = LABEL.exec(visible); found; found = LABEL.exec(visible)) {
    const written = found[2] ?? found[4] ?? found[5] ?? '';
    const name = labelName(written);
    const opensParagraph = found.index <= textStart;
    const amongFields = labels.length > 0 && (labels[0]?.start ?? 0) <= textStart;
    const known = IS_KNOWN.test(name);
    // A wrapped line may begin with the end of the field above it, but "Review status:" is one label.
    const endsWithLabel =
      !known && !opensParagraph && ENDS_KNOWN.test(written) && !/^\p{Lu}\p{L}* (?:status|date)$/iu.test(written);
    // In "Supersedes ADR-4 **in part**: point 5", the bold words belong to the claim.
    const carriesOn =
      !known &&
      !opensParagraph &&
      !/super[sc]ed/.test(name) &&
      (QUALIFIES.test(name.replace(/\d+/, 'NUMBER')) ||
        (found[2] !== undefined && /^\p{Ll}/u.test(written) && /\p{Lu}/u.test(visible.charAt(textStart))));
    const accepted = found[2]
      ? isLabelLike(name) || opensParagraph
      : isLabelLike(name) &&
        !endsWithLabel &&
        (opensParagraph ||
          amongFields ||
          (known &&
            inPreamble &&
            (found[5] ? followsDivider(visible, found.index) : !continuesSentence(visible, found.index))));
    if (accepted && !carriesOn) labels.push({ name, start: found.index, end: LABEL.lastIndex });
    else LABEL.lastIndex = found.index + (/^\S*/.exec(found[0])?.[0].length || 1);
  }

  const fields = labels.map(({ name, start, end }, index): Field => {
    const next = labels[index + 1]?.start;
    return {
      label: name,
      whole: sliceInline(inline, start, next),
      value: sliceInline(inline, end, valueEnd(visible, start, next)),
    };
  });
  const firstLabel = labels[0]?.start ?? visible.length;
  if (firstLabel <= textStart) return fields;
  const lead = sliceInline(inline, 0, firstLabel);
  return [{ whole: lead, value: lead }, ...fields];
}
