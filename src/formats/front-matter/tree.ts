import type { Span } from '../../base/spans.js';

// A syntax tree for front matter that is the same for YAML and TOML, and the extraction of fields from it.

export type Quoting = 'plain' | 'single' | 'double' | 'block';

interface DataNodeBase extends Span {
  /** True if a YAML alias elsewhere refers to this node. */
  isShared?: boolean;
}

export interface DataScalar extends DataNodeBase {
  kind: 'scalar';
  quoting: Quoting;
  /** The span of the value without its quotes. */
  inner: Span;
  /** True if the parser rejected this value, so `value` is the raw text. */
  isFaulty?: boolean;
  /** The unescaped value. A number or a date is kept as it was written. */
  value: string;
}

export interface DataList extends DataNodeBase {
  kind: 'list';
  /** True for the style `[a, b]`, and false for one item per line. */
  flow: boolean;
  items: DataNode[];
}

export interface DataMap extends DataNodeBase {
  kind: 'map';
  flow: boolean;
  entries: DataEntry[];
}

export type DataNode =
  DataScalar | DataList | DataMap | (DataNodeBase & { kind: 'alias'; target: DataNode | undefined });

export interface DataEntry {
  key: string;
  keyStart: number;
  value: DataNode | undefined;
}

/** A value to write. A `literal` is a number or a date, which is quoted only to match the existing style. */
export type Datum = string | { literal: string };

interface RawValue extends Span {
  /** The unescaped value. Set only if it differs from the written text. */
  decoded?: string;
}

export interface RawField {
  key: string;
  keyStart: number;
  /** The key of the enclosing map, such as `metadata`. Undefined at the top level. */
  group?: string;
  /** The spans of the values, without quotes: one for a scalar, or one per item for a list. */
  values: RawValue[];
}

/** Keys that only group other fields. */
export const GROUPS = /^(?:adr|meta|metadata|params|extra|taxonomies|links|relations|relationships|related)$/i;

/** Returns the spans of a scalar or of a list's items. An alias is followed only one step, never recursively. */
function valuesOf(value: DataNode | undefined, nested: boolean): RawValue[] {
  const node = value?.kind === 'alias' && !nested ? value.target : value;
  if (node?.kind === 'list' && !nested) return node.items.flatMap((item) => valuesOf(item, true));
  if (!node || node.kind === 'alias') return [];
  if (node.kind !== 'scalar') return [{ start: node.start, end: node.end }];
  return [
    node.value.length === node.inner.end - node.inner.start ? node.inner : { ...node.inner, decoded: node.value },
  ];
}

/** Finds where a space is missing in `supersededby`, `amendedby` and `relatesto`, as the `adrs` tool writes them. */
const JOINED_PREPOSITION = /(?<=ed)by$|(?<=relate[sd])to$/i;

const RELATION_KIND_KEY = /^(?:kind|type|rel|relation)$/i;
const RELATION_TARGET_KEY = /^(?:target|id|adr|to|ref)$/i;
const RELATION_EXTENT_KEY = /^(?:scope|extent|parts?|sections?)$/i;
const PERSON_KEY = /^(?:name|login|handle|github|email)$/i;

/** Converts a list item such as `{ kind: supersedes, target: 4 }` or `{ name: Ann }` to the equivalent field. */
function fieldOfListItem(list: string, item: DataMap): RawField[] {
  const part = (pattern: RegExp): DataEntry | undefined => item.entries.find(({ key }) => pattern.test(key));
  const kind = part(RELATION_KIND_KEY)?.value;
  const target = part(RELATION_TARGET_KEY);
  const extent = part(RELATION_EXTENT_KEY) ? ' in part' : '';
  const key = (kind?.kind === 'scalar' ? kind.value.replace(JOINED_PREPOSITION, ' $&') : list) + extent;
  const person = part(PERSON_KEY);
  if (!target && !kind && person)
    return [{ key: list, keyStart: person.keyStart, values: valuesOf(person.value, false) }];
  return target ? [{ key, keyStart: target.keyStart, values: valuesOf(target.value, false) }] : [];
}

export function fieldsOf({ entries }: DataMap, group?: string): RawField[] {
  return entries.flatMap(({ key, keyStart, value }) => {
    if (!group && value?.kind === 'map' && GROUPS.test(key)) return fieldsOf(value, key);
    const maps = value?.kind === 'list' ? value.items.filter((item) => item.kind === 'map') : [];
    return maps.length
      ? maps.flatMap((item) => fieldOfListItem(key, item))
      : { key, keyStart, group, values: valuesOf(value, false) };
  });
}

export const textOf = (datum: Datum): string => (typeof datum === 'string' ? datum : datum.literal);
