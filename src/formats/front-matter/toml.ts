import { stringify } from 'smol-toml';
import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import type { Span } from '../../base/spans.js';
import { type DataMap, type DataNode, type Datum, type Quoting, textOf } from './tree.js';

/** The most invalid lines to repair in one file. Each repair costs another parse. */
const MAX_REPAIRED_LINES = 20;

function toTree({ body: [top] }: AST.TOMLProgram, text: string, offset: number, parsed: string): DataMap {
  const spanOf = ({ range }: AST.TOMLNode): Span => ({ start: range[0] + offset, end: range[1] + offset });
  const emptyMap = (node: AST.TOMLNode, flow = false): DataMap => ({ kind: 'map', ...spanOf(node), flow, entries: [] });
  const nameOf = (key: AST.TOMLBare | AST.TOMLQuoted): string => (key.type === 'TOMLBare' ? key.name : key.value);

  /**
   * Stores a value under its key. `a.b = 1` and `[a.b]` create any missing parent table, and `[[a]]` appends to a list.
   */
  const put = (map: DataMap, owner: AST.TOMLKeyValue | AST.TOMLTable, value: DataNode): void => {
    let parent = map;
    for (const key of owner.key.keys) {
      const isLast = key === owner.key.keys.at(-1);
      const known = parent.entries.findLast((entry) => entry.key === nameOf(key))?.value;
      if (isLast && known?.kind === 'list' && value.kind === 'list') known.items.push(...value.items);
      else if (isLast || !known) {
        const node = isLast ? value : emptyMap(owner, parent.flow);
        parent.entries.push({ key: nameOf(key), keyStart: spanOf(key).start, value: node });
      }
      const next = known ?? parent.entries.at(-1)?.value;
      const table = next?.kind === 'list' ? next.items.at(-1) : next;
      if (table?.kind === 'map') parent = table;
    }
  };
  const mapOf = (node: AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable): DataMap => {
    const map = emptyMap(node, node.type === 'TOMLInlineTable');
    for (const item of node.body) {
      if (item.type === 'TOMLKeyValue') put(map, item, convert(item.value));
      else if (item.kind === 'standard') put(map, item, mapOf(item));
      else put(map, item, { kind: 'list', ...spanOf(item), flow: false, items: [mapOf(item)] });
    }
    return map;
  };
  const convert = (node: AST.TOMLContentNode): DataNode => {
    const { start, end } = spanOf(node);
    if (node.type === 'TOMLInlineTable') return mapOf(node);
    if (node.type === 'TOMLArray') return { kind: 'list', start, end, flow: true, items: node.elements.map(convert) };
    if (node.kind !== 'string') {
      // This may be an invalid value that `withPlaceholderValue` replaced, quotes included. Look for quotes in the
      // original.
      const [from, to] = node.range;
      const opening = /["']*$/.exec(text.slice(Math.max(0, from - 3), from))?.[0].length ?? 0;
      const closing = /^["']*/.exec(text.slice(to, to + 3))?.[0].length ?? 0;
      const value = text.slice(from, to);
      const span = { start: start - opening, end: end + closing, inner: { start, end } };
      return {
        kind: 'scalar',
        ...span,
        quoting: opening ? 'double' : 'plain',
        value,
        isFaulty: value !== parsed.slice(from, to),
      };
    }
    const marks = node.multiline ? 3 : 1;
    const inner = { start: start + marks, end: end - marks };
    const quoting = node.style === 'literal' ? 'single' : 'double';
    return { kind: 'scalar', start, end, quoting, inner, value: node.value };
  };
  return mapOf(top);
}

/**
 * Replaces the line's value with digits, so that the line parses. The length stays the same, so the real value can
 * still be read from the original text.
 */
function withPlaceholderValue(line: string): string {
  const head = /^[^=]*=[ \t]*["']*/.exec(line)?.[0] ?? '';
  const uncommented = line.slice(head.length, head.length + 2000).replace(/\s#.*/s, '');
  const value = uncommented.trimEnd().replace(/["']{1,3}$/, '');
  return (head && head.replace(/["']/g, ' ') + '1'.repeat(value.length)).padEnd(line.length);
}

/**
 * Parses TOML that starts at `offset` in its file. Undefined if it is invalid. With `rescue`, a few invalid values
 * (such as a malformed date) are tolerated.
 */
export function tomlTree(text: string, offset: number, rescue = false): DataMap | undefined {
  const lines = text.split('\n');
  for (let attempt = 0; attempt <= (rescue ? MAX_REPAIRED_LINES : 0); attempt++) {
    try {
      const repaired = lines.join('\n');
      return toTree(parseTOML(repaired), text, offset, repaired);
    } catch (error) {
      if (!(error instanceof ParseError)) return undefined;
      const faulty = lines.slice(0, error.lineNumber).findLastIndex((line) => line.trim());
      const line = lines[faulty] ?? '';
      lines[faulty] = withPlaceholderValue(line);
      if (lines[faulty] === line) return undefined;
    }
  }
  return undefined;
}

/** Writes one TOML value on one line. Uses the requested quoting only if that parses back to the same value. */
export function tomlScalar(datum: Datum, quoting: Quoting): string {
  const value = textOf(datum);
  const usual = stringify({ v: value }).trimEnd().slice('v = '.length);
  const wanted = quoting === 'single' ? `'${value}'` : quoting === 'plain' && typeof datum !== 'string' ? value : usual;
  const read = tomlTree(`v = ${wanted}`, 0)?.entries[0]?.value;
  return read?.kind === 'scalar' && read.value === value ? wanted : usual;
}
