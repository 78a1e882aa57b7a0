import { hasPhrase } from '../base/patterns.js';
import type { Document } from '../formats/document.js';
import { CODE, MARKS } from '../formats/inline.js';
import type { NormalizedSource } from '../formats/source.js';
import type { FileFacts, Waiver } from './facts.js';
import { WAIVER_MARK } from './references/may-cite.js';

function waiverPattern(opening: string, closing: string): RegExp {
  return new RegExp(String.raw`${opening}${WAIVER_MARK}-(next-line|file)\b((?:(?!${closing})[^\n]){0,500})`, 'gm');
}

const NEXT_STATEMENT = new RegExp(String.raw`[.|]\s*\n|\n\s*(?:${MARKS.strong}|[A-Z][\w -]{0,20}:\s)|$`);

/** Returns the rule names in a waiver, without the reason that may follow ` -- ` or a colon. */
function rulesIn(written = ''): string[] {
  return written.replace(/(?:\s--\s|:).*/, '').match(/[a-z][a-z-]*[a-z]/g) ?? [];
}

/**
 * Reads the waivers in a document. A `next-line` waiver covers the following lines of that paragraph too, so that it
 * still applies after the text is re-wrapped.
 */
export function readWaivers({ format: { comment }, source, blocks, passages, frontMatter }: Document): Waiver[] {
  const { text } = source;
  if (!hasPhrase(text, WAIVER_MARK, WAIVER_MARK.indexOf('-'))) return [];
  const waivers: Waiver[] = [];
  let blockIndex = 0;
  let passageIndex = 0;
  for (const found of text.matchAll(waiverPattern(String.raw`(?:${comment.opening}|^#)\s{0,20}`, comment.closing))) {
    const at = found.index;
    while ((blocks[blockIndex]?.end ?? Infinity) <= at) blockIndex++;
    while ((passages[passageIndex + 1]?.whole.start ?? Infinity) <= at) passageIndex++;
    const block = blocks[blockIndex];
    const around = passages[passageIndex]?.whole;
    const isExample = (block?.kind === 'code' && block.start <= at) || around?.visible[at - around.start] === CODE;
    if (isExample || found[0].startsWith('#') !== at < frontMatter.end) continue;

    const rules = rulesIn(found[2]);
    if (found[1] === 'file') {
      waivers.push({ rules });
      continue;
    }
    const lineEnd = text.indexOf('\n', at);
    const next = lineEnd < 0 ? at : lineEnd + Math.max(0, text.slice(lineEnd, lineEnd + 200).search(/\S/));
    const first = source.locate(next).line;
    const covered = blocks.slice(blockIndex, blockIndex + 2).find((candidate) => candidate.end > next);
    const paragraph =
      covered && at >= frontMatter.end && covered.kind === 'paragraph' ? text.slice(next, covered.end) : '';
    // End the waiver before a later line that starts a new sentence, field or table row.
    const stop = paragraph.slice(0, 2000).search(NEXT_STATEMENT);
    waivers.push({ rules, lines: [first, source.locate(next + stop).line] });
  }
  return waivers;
}

export function waives({ waivers = [] }: FileFacts, line: number, rule: string): boolean {
  return waivers.some(
    ({ rules, lines }) => (!rules.length || rules.includes(rule)) && (!lines || (line >= lines[0] && line <= lines[1])),
  );
}

/** Reads the waivers in a file that is not parsed, such as source code. They may be in any kind of comment. */
export function waiversInText(source: NormalizedSource): Waiver[] {
  return Array.from(source.text.matchAll(waiverPattern('', String.raw`-->|\*/`)), ({ 1: reach, 2: named, index }) => {
    const next = source.locate(index).line + 1;
    return reach === 'file' ? { rules: rulesIn(named) } : { rules: rulesIn(named), lines: [next, next] };
  });
}

export function waivesInText(source: NormalizedSource, rule: string): (line: number) => boolean {
  const relevant = waiversInText(source).filter(({ rules }) => !rules.length || rules.includes(rule));
  const lines = new Set(relevant.map(({ lines }) => lines?.[0] ?? 'all'));
  return (line) => lines.has('all') || lines.has(line);
}
