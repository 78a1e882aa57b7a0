import type { ValueFor } from '../format.js';
import type { Outline, Passage } from '../outline.js';
import { type DataEntry, GROUPS } from './tree.js';
import { quotingOf, readFrontMatterTree, SYNTAXES } from './write.js';

/** Returns front matter lines for a new record, with the same keys, nesting and quoting as in the model document. */
export function blankFrontMatter(
  { source: { text }, passages }: Outline,
  valueFor: ValueFor,
  isFilledIn: (field: Passage) => boolean,
): string[] {
  const data = readFrontMatterTree(text);
  if (!data) return [];
  const { fence, joint, scalar } = SYNTAXES[data.syntax];
  const isToml = data.syntax === 'toml';
  const pairLine = ({ key, keyStart, value: node }: DataEntry): string[] => {
    const field = passages.find((passage) => passage.keyStart === keyStart);
    const kept = field && valueFor(field);
    if (!field || kept === undefined) return [];
    const name = /^[\w-]+$/.test(key) ? key : scalar(key, 'plain', false);
    const isBare = node?.kind === 'scalar' && node.quoting === 'plain';
    // TOML cannot write an empty number or date, so leave out such a key unless it will be filled in.
    if (isToml && (isBare || node?.kind === 'map') && !kept && !isFilledIn(field)) return [];
    const isCopied =
      node && node.kind !== 'alias' && ((kept === field.value.text.trim() && kept) || (isToml && isBare));
    const copy = isCopied ? text.slice(node.start, node.end) : '';
    const empty = node?.kind === 'list' ? '[]' : scalar('', quotingOf(node), false);
    return [`${name}${joint}${copy && !copy.includes('\n') ? copy : empty}`.trimEnd()];
  };
  const isGroup = ({ key, value }: DataEntry): boolean => value?.kind === 'map' && GROUPS.test(key);
  const groupLines = ({ key, value }: DataEntry): string[] => {
    const lines = value?.kind === 'map' ? value.entries.flatMap(pairLine) : [];
    if (!lines.length) return [];
    return isToml ? ['', `[${key}]`, ...lines] : [`${key}:`, ...lines.map((line) => `  ${line}`)];
  };
  const entries = isToml
    ? data.root.entries.toSorted((a, b) => Number(isGroup(a)) - Number(isGroup(b)))
    : data.root.entries;
  const lines = [...new Map(entries.map((entry) => [entry.key, entry])).values()].flatMap((entry) =>
    isGroup(entry) ? groupLines(entry) : pairLine(entry),
  );
  return lines.length ? [fence, ...lines, fence, ''] : [];
}
