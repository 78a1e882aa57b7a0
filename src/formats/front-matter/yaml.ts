import { isAlias, isMap, isNode, isScalar, isSeq, Scalar, stringify, YAMLSeq } from 'yaml';
import { parseYaml } from '../../base/yaml.js';
import {
  type DataEntry,
  type DataMap,
  type DataNode,
  type DataScalar,
  type Datum,
  type Quoting,
  textOf,
} from './tree.js';

const QUOTINGS: Partial<Record<Scalar.Type, Quoting>> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
};

/**
 * Parses YAML that starts at `offset` in its file. Undefined if it is invalid. A root that is not a map gives an empty
 * map.
 */
export function yamlTree(text: string, offset: number): DataMap | undefined {
  const { document } = parseYaml(text, 'failsafe');
  if (!document) return undefined;
  const anchors = new Map<string, DataNode>();

  const scalarOf = ({ type = 'PLAIN', value }: Scalar, start: number, end: number): DataScalar => {
    const quoting = QUOTINGS[type] ?? 'block';
    const marks = Number(quoting === 'single' || quoting === 'double');
    const from = quoting === 'block' ? Math.min(end, text.indexOf('\n', start - offset) + 1 + offset) : start + marks;
    const inner = { start: Math.max(start, from), end: end - marks };
    return { kind: 'scalar', start, end, quoting, inner, value: String(value ?? '') };
  };
  const entryOf = ({ key, value }: { key: unknown; value: unknown }): DataEntry | [] =>
    isScalar(key) ? { key: String(key.value), keyStart: (key.range?.[0] ?? 0) + offset, value: convert(value) } : [];

  const convert = (node: unknown): DataNode | undefined => {
    if (!isNode(node) || !node.range) return undefined;
    const [from, to] = node.range;
    const [start, end] = [from + offset, from + offset + text.slice(from, to).trimEnd().length];
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (target) target.isShared = true;
      return { kind: 'alias', start, end, target };
    }
    const flow = !isScalar(node) && node.flow === true;
    const converted: DataNode = isScalar(node)
      ? scalarOf(node, start, end)
      : isSeq(node)
        ? { kind: 'list', start, end, flow, items: node.items.flatMap((item) => convert(item) ?? []) }
        : { kind: 'map', start, end, flow, entries: node.items.flatMap(entryOf) };
    if (node.anchor) anchors.set(node.anchor, converted);
    return converted;
  };
  const root = isMap(document.contents) ? convert(document.contents) : undefined;
  return root?.kind === 'map' ? root : { kind: 'map', start: offset, end: offset, flow: false, entries: [] };
}

/**
 * Writes one YAML value on one line. Uses the requested quoting only if that parses back to the same value, also in
 * YAML 1.1 (used by Jekyll and Python).
 */
export function yamlScalar(datum: Datum, quoting: Quoting, flow: boolean): string {
  const value = textOf(datum);
  const isQuoted = quoting === 'single' || quoting === 'double';
  if (!value && !isQuoted && !flow) return '';
  const node = new Scalar(value);
  node.type = quoting === 'double' || value.includes('\n') ? 'QUOTE_DOUBLE' : isQuoted ? 'QUOTE_SINGLE' : 'PLAIN';
  const list = Object.assign(new YAMLSeq(), { items: [node], flow });
  const schema = typeof datum === 'string' ? { compat: 'yaml-1.1' } : { schema: 'failsafe' };
  const written = stringify(list, { ...schema, lineWidth: 0, blockQuote: false, doubleQuotedAsJSON: true }).trimEnd();
  return written.slice(2, flow ? -2 : undefined);
}
