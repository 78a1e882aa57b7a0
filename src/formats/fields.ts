import { memoizeBounded } from '../base/collections.js';
import { LazyPattern } from '../base/lazy-pattern.js';
import { hasAnyOf } from '../base/patterns.js';
import { wordsOf } from '../base/words.js';
import { CODE, type Inline, LINK, sliceInline } from './inline.js';
import type { Field } from './outline.js';

interface LabelWords {
  /** Labels that start a field even in the middle of a line. */
  known: RegExp;
  /** `colonless` labels need no colon when they are bold. `bare` labels need neither a colon nor bold. */
  colonless: RegExp;
  bare: RegExp;
  /**
   * Two-word labels whose second word is also a label on its own, such as "Review status". Tested on the text as
   * written.
   */
  compound: RegExp;
  relation: RegExp;
  /** Words that occur in sentences but never in a label. */
  inSentence: RegExp;
  /** Words that narrow a claim, such as "in part". They continue the claim, and do not start a new field. */
  qualifier: LazyPattern;
}

const STRONG_MARK = String.raw`\*\*|__`;
const COLON = '[:：]';
/** The optional space that French puts before a colon. */
const SPACE = '[ \\u00a0\\u202f]?';

/** Matches a label: `**Status:**`, any name and colon at the start of a line, a known label anywhere, or `【name】`. */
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

/**
 * Matches a label that has no colon after it: `**Status** Accepted`, `Status - Accepted`, or a definition list's term.
 */
function colonlessPattern({ colonless, bare }: LabelWords): LazyPattern {
  const definedBelow = String.raw`\w+\s*\n:`;
  const dashOrLineEnd = String.raw`(?:\s[-–—=]\s|\r?\n)`;
  const opening = `(?<strong>${STRONG_MARK}|(?=${definedBelow}|(?:${bare.source})${dashOrLineEnd}))`;
  const divider = String.raw`[ \t]*[-–—=|][ \t]`;
  const [definition, oneWord] = [String.raw`\s*\n: `, String.raw`\s(?=[^\s:]\S*\s*$)`];
  const joint = [divider, definition, String.raw`\r?\n|\s*$`, oneWord].join('|');
  return new LazyPattern(String.raw`^\s*${opening}(?<name>${colonless.source})\k<strong>(?:${joint})`, 'i');
}

/** An unclosed bracket. A colon inside brackets, as in "Accepted (since: May)", does not end a label. */
const OPEN_BRACKET = /[(（][^)）]*$/;

const FIRST_TEXT = new LazyPattern(String.raw`[\p{L}\p{N}${CODE}${LINK}]`, 'u');

export const labelName = memoizeBounded((written) => wordsOf(written.replace(/([a-z])([A-Z])/g, '$1 $2')).join(' '));

/** True if the line at `lineStart` seems to continue the sentence of the line above. */
function continuesSentence(text: string, lineStart: number): boolean {
  const above = text.slice(Math.max(0, lineStart - 30), lineStart).trimEnd();
  return /[/,&]$/.test(above) || (/\p{L}$/u.test(above) && /^\p{Ll}/u.test(text.charAt(lineStart)));
}

/** Returns the offset where a field's value ends. In `**Status: Accepted**`, that is before the closing `**`. */
function valueEnd(text: string, start: number, next: number = text.length): number {
  const opening = /(?<!\S)(?:[*_]{1,3}|\[)$/.exec(text.slice(Math.max(0, start - 4), start))?.[0];
  const closing = opening ? text.slice(start, next).indexOf(opening === '[' ? ']' : opening) : -1;
  return closing >= 0 && /^[\s*_\]·•|]*$/.test(text.slice(start + closing, next)) ? start + closing : next;
}

/**
 * True if a separator such as `|` or `·` comes just before `start`. For a status, a full stop or a dash also counts.
 */
function followsDivider(text: string, start: number, isStatus: boolean): boolean {
  const before = text.slice(Math.max(0, start - 8), start);
  return /(?:[·•|]\s+|｜\s*)[*_]*$/.test(before) || (isStatus && /(?:[.—–][*_]*\s+|。)[*_]*$/.test(before));
}

/**
 * Returns a function that splits a paragraph into fields at its labels. Line breaks matter little, so that re-wrapping
 * does not change the result. A bold label starts a field anywhere. A label that is not bold starts one only in a
 * paragraph that begins with a label, or at the top of the record.
 */
export function fieldSplitter(
  words: LabelWords,
): (inline: Inline, inPreamble: boolean, labelOf: (written: string) => string) => Field[] {
  const known = `(?:${words.known.source})`;
  const [label, colonless] = [labelPattern(known), colonlessPattern(words)];
  const [isKnown, endsKnown] = [new LazyPattern(`^${known}$`), new LazyPattern(`\\s${known}$`, 'i')];
  // A label is at most four words, none of which is typical of a sentence.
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
      // In a wrapped line such as "Ann Status: accepted", only "Status" is the label, and "Ann" ends the field above.
      // "Review status:" is an exception: it is one label.
      const endsWithLabel = !known && !opensParagraph && endsKnown.test(written) && !words.compound.test(written);
      // In "Supersedes ADR-4 **in part**: point 5", the bold words continue the claim and are not a label.
      const continuesClaim =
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
      if (accepted && !continuesClaim) labels.push({ name, start: found.index, end: anyLabel.lastIndex });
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
