import { memoizeUsual } from '../base/collections.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { hasAnyOf } from '../base/patterns.js';
import { wordsOf } from '../base/words.js';
import { CODE, type Inline, LINK, sliceInline } from './inline.js';
import type { Field } from './outline.js';

export interface LabelWords {
  /** Labels that open a field even in the middle of a line. */
  known: RegExp;
  /** Labels that need no colon when they are bold, and those that need no marks either. */
  colonless: RegExp;
  bare: RegExp;
  /** As written, two words of which the second alone is a label too: "Review status". */
  compound: RegExp;
  relation: RegExp;
  /** A word that only a sentence has. */
  inSentence: RegExp;
  /** Words that narrow a claim, and so carry it on. */
  qualifier: LazyPattern;
}

const STRONG_MARK = String.raw`\*\*|__`;
const COLON = '[:：]';
/** French sets one in front of a colon. */
const SPACE = '[ \\u00a0\\u202f]?';

/** `**Status:**`, a name and a colon at the start of a line, and a known label anywhere. */
function labelPattern(known: string): LazyPattern {
  const boldName = String.raw`\p{L}[\p{L}\p{M}\p{N}\s'’()（）/&,-]{0,48}?`;
  const lineName = String.raw`\p{L}[\p{L}\p{M}\p{N} '’()（）/&,_-]{0,48}?`;
  const atLineStart = String.raw`(?<=^[ \t]{0,20})(?:\p{Extended_Pictographic}\ufe0f? ?)?`;
  const afterSpaceOrMark = String.raw`(?<=[\s｜。]|(?:^|\s)(?:[*_]{1,3}|[[:]))`;
  const bold = String.raw`(?<strong>${STRONG_MARK})(?<bold>${boldName})${SPACE}(?:${COLON}\k<strong>|\k<strong>${SPACE}${COLON})`;
  const line = String.raw`${atLineStart}(?<mark>[*_]?)(?<line>${lineName})${SPACE}(?:${COLON}\k<mark>|\k<mark>${SPACE}${COLON})(?!//)`;
  const runOn = String.raw`${afterSpaceOrMark}(?<runOn>${known.replaceAll(' ', '\\s')})(?:${SPACE}:(?=\s)|：)`;
  const bracketed = String.raw`^[ \t]{0,20}【(?<bracketed>\p{L}{1,12})】${COLON}?`;
  return new LazyPattern([bold, line, runOn, bracketed].join('|'), 'gimu');
}

/** `**Status** Accepted`, `Status - Accepted`, and a term of a definition list. */
function colonlessPattern({ colonless, bare }: LabelWords): LazyPattern {
  const definedBelow = String.raw`\w+\s*\n:`;
  const dashOrLineEnd = String.raw`(?:\s[-–—=]\s|\r?\n)`;
  const opening = `(?<strong>${STRONG_MARK}|(?=${definedBelow}|(?:${bare.source})${dashOrLineEnd}))`;
  const divider = String.raw`[ \t]*[-–—=|][ \t]`;
  const [definition, oneWord] = [String.raw`\s*\n: `, String.raw`\s(?=[^\s:]\S*\s*$)`];
  const joint = [divider, definition, String.raw`\r?\n|\s*$`, oneWord].join('|');
  return new LazyPattern(String.raw`^\s*${opening}(?<name>${colonless.source})\k<strong>(?:${joint})`, 'i');
}

/** The colon of "Accepted (since: May)" ends no label. */
const OPEN_BRACKET = /[(（][^)）]*$/;

const FIRST_TEXT = new LazyPattern(String.raw`[\p{L}\p{N}${CODE}${LINK}]`, 'u');

export const labelName = memoizeUsual((written) => wordsOf(written.replace(/([a-z])([A-Z])/g, '$1 $2')).join(' '));

/** Whether the line that begins here only carries on the one above. */
function continuesSentence(text: string, lineStart: number): boolean {
  const above = text.slice(Math.max(0, lineStart - 30), lineStart).trimEnd();
  return /[/,&]$/.test(above) || (/\p{L}$/u.test(above) && /^\p{Ll}/u.test(text.charAt(lineStart)));
}

/** In `**Status: Accepted**` the closing marks are no part of the value. */
function valueEnd(text: string, start: number, next: number = text.length): number {
  const opening = /(?<!\S)(?:[*_]{1,3}|\[)$/.exec(text.slice(Math.max(0, start - 4), start))?.[0];
  const closing = opening ? text.slice(start, next).indexOf(opening === '[' ? ']' : opening) : -1;
  return closing >= 0 && /^[\s*_\]·•|]*$/.test(text.slice(start + closing, next)) ? start + closing : next;
}

/** A status may also follow a full stop or a dash. */
function followsDivider(text: string, start: number, isStatus: boolean): boolean {
  const before = text.slice(Math.max(0, start - 8), start);
  return /(?:[·•|]\s+|｜\s*)[*_]*$/.test(before) || (isStatus && /(?:[.—–][*_]*\s+|。)[*_]*$/.test(before));
}

/**
 * Splits a paragraph at its labels. Line breaks count for little, so that re-wrapping changes nothing: a bold label
 * opens a field anywhere, and a plain one only in a paragraph that is made of fields, or at the top of the record.
 */
export function fieldSplitter(
  words: LabelWords,
): (inline: Inline, inPreamble: boolean, labelOf: (written: string) => string) => Field[] {
  const known = `(?:${words.known.source})`;
  const [label, colonless] = [labelPattern(known), colonlessPattern(words)];
  const [isKnown, endsKnown] = [new LazyPattern(`^${known}$`), new LazyPattern(`\\s${known}$`, 'i')];
  // A few words that name something, as opposed to the start of a sentence.
  const isLabelLike = (name: string): boolean => name.split(' ').length <= 4 && !words.inSentence.test(name);

  return (inline, inPreamble, labelOf) => {
    const { visible } = inline;
    const bold = visible.length < 600 ? colonless.exec(visible) : null;
    if (bold)
      return [{ label: labelOf(bold.groups?.name ?? ''), whole: inline, value: sliceInline(inline, bold[0].length) }];
    if (!hasAnyOf(visible, ':：】')) return [{ whole: inline, value: inline }];

    const textStart = visible.search(FIRST_TEXT.for(visible));
    const labels: { name: string; start: number; end: number }[] = [];
    const anyLabel = label.for(visible);
    anyLabel.lastIndex = 0;
    for (let found = anyLabel.exec(visible); found; found = anyLabel.exec(visible)) {
      const { bracketed, bold: inBold = bracketed, line, runOn } = found.groups ?? {};
      const written = inBold ?? line ?? runOn ?? '';
      const name = labelOf(written);
      const opensParagraph = found.index <= textStart;
      const amongFields = labels.length > 0 && (labels[0]?.start ?? 0) <= textStart;
      const known = isKnown.test(name);
      // A wrapped line may begin with the end of the field above it, but "Review status:" is one label.
      const endsWithLabel = !known && !opensParagraph && endsKnown.test(written) && !words.compound.test(written);
      // In "Supersedes ADR-4 **in part**: point 5", the bold words belong to the claim.
      const carriesOn =
        !known &&
        !opensParagraph &&
        !words.relation.test(name) &&
        (words.qualifier.test(name.replace(/\d+/, 'NUMBER')) ||
          (inBold !== undefined && /^\p{Ll}/u.test(written) && /\p{Lu}/u.test(visible.charAt(textStart))));
      const accepted = inBold
        ? isLabelLike(name) || opensParagraph
        : isLabelLike(name) &&
          !OPEN_BRACKET.test(written) &&
          !endsWithLabel &&
          (opensParagraph ||
            amongFields ||
            (known &&
              inPreamble &&
              (runOn
                ? followsDivider(visible, found.index, name === 'status')
                : !continuesSentence(visible, found.index))));
      if (accepted && !carriesOn) labels.push({ name, start: found.index, end: anyLabel.lastIndex });
      else anyLabel.lastIndex = found.index + (/^\S*/.exec(found[0])?.[0].length || 1);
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
  };
}
