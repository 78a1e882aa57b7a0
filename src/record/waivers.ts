import type { Waiver } from './adr.js';
import type { Document } from './document.js';

const WAIVER = /(?:<!--|\{\/\*|^#)\s{0,20}adr-guard-disable-(next-line|file)\b((?:(?!-->|\*\/)[^\n]){0,500})/gm;

/** A waiver for the next line covers the whole paragraph that starts there, so that re-wrapping cannot undo it. */
export function readWaivers({ source, blocks, passages, frontMatter }: Document): Waiver[] {
  const { text } = source;
  if (!text.includes('adr-guard-disable')) return [];
  const waivers: Waiver[] = [];
  let blockIndex = 0;
  let passageIndex = 0;
  for (const found of text.matchAll(WAIVER)) {
    const at = found.index;
    while ((blocks[blockIndex]?.end ?? Infinity) <= at) blockIndex++;
    while ((passages[passageIndex + 1]?.whole.start ?? Infinity) <= at) passageIndex++;
    const block = blocks[blockIndex];
    const around = passages[passageIndex]?.whole;
    const isExample = (block?.kind === 'code' && block.start <= at) || around?.visible[at - around.start] === '\ue000';
    if (isExample || found[0].startsWith('#') !== at < frontMatter.end) continue;

    const rules = (found[2] ?? '').replace(/(?:\s--\s|:).*/, '').match(/[a-z][a-z-]*[a-z]/g) ?? [];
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
    // A new sentence, field or row on a later line is not the line that was waived.
    const stop = paragraph.slice(0, 2000).search(/[.|]\s*\n|\n\s*(?:\*\*|[A-Z][\w -]{0,20}:\s)|$/);
    waivers.push({ rules, lines: [first, source.locate(next + stop).line] });
  }
  return waivers;
}
