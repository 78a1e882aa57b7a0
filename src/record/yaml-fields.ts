import { isAlias, isMap, isNode, isScalar, isSeq } from 'yaml';
import { parseYaml } from '../base/yaml.js';
import type { Span } from './adr.js';

export interface RawField {
  key: string;
  keyStart: number;
  /** The value as written, without quotes. A list has one span per item. */
  values: Span[];
}

/** Keys that only group other fields. */
const GROUPS = /^(?:adr|meta|metadata|params|extra|links|relations|relationships|related)$/i;

/** The fields of valid YAML, as spans of the text. Aliases are followed one step and never expanded. */
export function yamlFields(text: string): RawField[] | undefined {
  const { document } = parseYaml(text, 'failsafe');
  if (!document) return undefined;

  const spansOf = (value: unknown, nested: boolean): Span[] => {
    const node = isAlias(value) && !nested ? value.resolve(document) : value;
    if (isSeq(node) && !nested) return node.items.flatMap((item) => spansOf(item, true));
    if (!isNode(node) || !node.range || isAlias(node)) return [];
    const [start, end] = node.range;
    if (!isScalar(node) || node.type === 'PLAIN') return [{ start, end }];
    if (node.type?.startsWith('QUOTE')) return [{ start: start + 1, end: end - 1 }];
    return [{ start: Math.min(end, text.indexOf('\n', start) + 1 || end), end }];
  };
  /** An item such as `{ kind: supersedes, target: 4 }`, as the field that it stands for. */
  const relationOf = (list: string, parts: readonly RawField[]): RawField[] => {
    const part = (pattern: RegExp): RawField | undefined => parts.find(({ key }) => pattern.test(key));
    const kind = part(/^(?:kind|type|rel|relation)$/i)?.values[0];
    const target = part(/^(?:target|id|adr|to|ref)$/i);
    const extent = part(/^(?:scope|extent|parts?|sections?)$/i) ? ' in part' : '';
    return target ? [{ ...target, key: (kind ? text.slice(kind.start, kind.end) : list) + extent }] : [];
  };
  const fieldsOf = (map: unknown, nested: boolean): RawField[] =>
    (isMap(map) ? map.items : []).flatMap(({ key, value }) => {
      if (!isScalar(key)) return [];
      const name = String(key.value);
      if (!nested && isMap(value) && GROUPS.test(name)) return fieldsOf(value, true);
      if (isSeq(value) && value.items.some(isMap))
        return value.items.flatMap((item) => relationOf(name, fieldsOf(item, true)));
      return [{ key: name, keyStart: key.range?.[0] ?? 0, values: spansOf(value, false) }];
    });
  return fieldsOf(document.contents, false);
}
