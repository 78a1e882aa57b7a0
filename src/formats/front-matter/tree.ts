import type { Span } from '../../base/spans.js';

// Front matter as its parser read it, in one shape for YAML and TOML, and the fields that it holds.

export type Quoting = 'plain' | 'single' | 'double' | 'block';

interface Placed extends Span {
  /** An alias repeats it elsewhere. */
  isShared?: boolean;
}

export interface DataScalar extends Placed {
  kind: 'scalar';
  quoting: Quoting;
  /** What is written between the quotes. */
  inner: Span;
  /** The parser refused it, so it is taken as written. */
  isFaulty?: boolean;
  /** With escapes undone. A number or a date is as written. */
  value: string;
}

export interface DataList extends Placed {
  kind: 'list';
  /** In brackets, and not one item to a line. */
  flow: boolean;
  items: DataNode[];
}

export interface DataMap extends Placed {
  kind: 'map';
  flow: boolean;
  entries: DataEntry[];
}

export type DataNode = DataScalar | DataList | DataMap | (Placed & { kind: 'alias'; target: DataNode | undefined });

export interface DataEntry {
  key: string;
  keyStart: number;
  value: DataNode | undefined;
}

/** A value to write. A `literal` is a number or a date, which needs no quotes unless the place has them. */
export type Datum = string | { literal: string };

export interface RawValue extends Span {
  /** Where that differs from what is written. */
  decoded?: string;
}

export interface RawField {
  key: string;
  keyStart: number;
  /** The key of the table that it stands in, if any. */
  group?: string;
  /** The value as written, without quotes. A list has one span per item. */
  values: RawValue[];
}

/** Keys that only group other fields. */
export const GROUPS = /^(?:adr|meta|metadata|params|extra|taxonomies|links|relations|relationships|related)$/i;

/** Aliases are followed one step and never expanded. */
function valuesOf(value: DataNode | undefined, nested: boolean): RawValue[] {
  const node = value?.kind === 'alias' && !nested ? value.target : value;
  if (node?.kind === 'list' && !nested) return node.items.flatMap((item) => valuesOf(item, true));
  if (!node || node.kind === 'alias') return [];
  if (node.kind !== 'scalar') return [{ start: node.start, end: node.end }];
  return [
    node.value.length === node.inner.end - node.inner.start ? node.inner : { ...node.inner, decoded: node.value },
  ];
}

/** The tool adrs writes its kinds as one word: `supersededby`, `amendedby` and `relatesto`. */
const RUN_TOGETHER = /(?<=ed)by$|(?<=relate[sd])to$/i;

/** An item such as `{ kind: supersedes, target: 4 }` or `{ name: Ann }`, as the field that it stands for. */
function relationOf(list: string, item: DataMap): RawField[] {
  const part = (pattern: RegExp): DataEntry | undefined => item.entries.find(({ key }) => pattern.test(key));
  const kind = part(/^(?:kind|type|rel|relation)$/i)?.value;
  const target = part(/^(?:target|id|adr|to|ref)$/i);
  const extent = part(/^(?:scope|extent|parts?|sections?)$/i) ? ' in part' : '';
  const key = (kind?.kind === 'scalar' ? kind.value.replace(RUN_TOGETHER, ' $&') : list) + extent;
  const person = part(/^(?:name|login|handle|github|email)$/i);
  if (!target && !kind && person)
    return [{ key: list, keyStart: person.keyStart, values: valuesOf(person.value, false) }];
  return target ? [{ key, keyStart: target.keyStart, values: valuesOf(target.value, false) }] : [];
}

export function fieldsOf({ entries }: DataMap, group?: string): RawField[] {
  return entries.flatMap(({ key, keyStart, value }) => {
    if (!group && value?.kind === 'map' && GROUPS.test(key)) return fieldsOf(value, key);
    const maps = value?.kind === 'list' ? value.items.filter((item) => item.kind === 'map') : [];
    return maps.length
      ? maps.flatMap((item) => relationOf(key, item))
      : { key, keyStart, group, values: valuesOf(value, false) };
  });
}

export const textOf = (datum: Datum): string => (typeof datum === 'string' ? datum : datum.literal);
