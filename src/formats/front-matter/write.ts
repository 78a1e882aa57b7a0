import { mostCommon } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { applySplices, insertAt, lineAt, linesAfter, newlineOf, type Splice } from '../../base/spans.js';
import type { Passage } from '../outline.js';
import { NormalizedSource } from '../source.js';
import { type DataSyntax, readFrontMatter } from './read.js';
import { tomlScalar, tomlTree } from './toml.js';
import {
  type DataEntry,
  type DataList,
  type DataMap,
  type DataNode,
  type Datum,
  type Quoting,
  textOf,
} from './tree.js';
import { yamlScalar, yamlTree } from './yaml.js';

// Edits front matter in place. The parser gives each value's position, and the YAML or TOML library formats the new
// one.

export const SYNTAXES = {
  yaml: { name: 'YAML', fence: '---', joint: ': ', tree: yamlTree, scalar: yamlScalar },
  toml: { name: 'TOML', fence: '+++', joint: ' = ', tree: tomlTree, scalar: tomlScalar },
} as const;

export const quotingOf = (node: DataNode | undefined): Quoting => (node?.kind === 'scalar' ? node.quoting : 'plain');

interface FrontMatterTree {
  syntax: DataSyntax;
  root: DataMap;
  /** The offset just after the opening fence, where a first key can be inserted. */
  start: number;
}

/**
 * Parses the front matter for editing. Undefined if there is none in YAML or TOML. Invalid YAML is parsed key by key.
 */
export function readFrontMatterTree(original: string): FrontMatterTree | undefined {
  const { text } = new NormalizedSource(original);
  const { body, fields } = readFrontMatter(text);
  if (!body) return undefined;
  const { syntax, start, end } = body;
  const written = text.slice(start, end);
  const root = syntax === 'toml' ? tomlTree(written, start, true) : yamlTree(written, start);
  if (root) return { syntax, root, start };

  const entries = fields.map(({ key, keyStart, values: [first] }, order): DataEntry => {
    const from = lineAt(text, keyStart).start;
    const to = lineAt(text, fields[order + 1]?.keyStart ?? end).start;
    const parsed = yamlTree(text.slice(from, to), from)?.entries[0];
    if (parsed || !first) return parsed ?? { key, keyStart, value: undefined };
    const marks = Number(/["']/.test(text.charAt(first.start - 1)));
    const span = { start: first.start - marks, end: first.end + marks };
    const value = first.decoded ?? text.slice(first.start, first.end);
    const quoting = marks ? 'double' : 'plain';
    return { key, keyStart, value: { kind: 'scalar', ...span, inner: first, quoting, value, isFaulty: true } };
  });
  return { syntax, root: { kind: 'map', start, end, flow: false, entries }, start };
}

/** True if a site generator's strict parser would accept the front matter. Undefined if there is no front matter. */
export function hasValidFrontMatter(original: string): boolean | undefined {
  const text = original.replace(/\r(?!\n)/g, '\n');
  const { body, fault } = readFrontMatter(text);
  if (!body) return fault ? false : undefined;
  return SYNTAXES[body.syntax].tree(text.slice(body.start, body.end), 0) !== undefined;
}

/** Quotes the values that make a template's front matter invalid, such as placeholders in braces. */
export function withValidFrontMatter(text: string): string {
  const data = readFrontMatterTree(text);
  if (!data) return text;
  // To YAML, `{{ area }}` is a map whose key is a map, which most parsers refuse.
  const isPlaceholder = (node: DataNode): boolean =>
    node.kind === 'scalar' ? node.isFaulty === true : node.kind === 'map' && text.startsWith('{{', node.start);
  const quoted = nodesIn(data.root)
    .filter(isPlaceholder)
    .map((node) => {
      const value = node.kind === 'scalar' ? node.value : text.slice(node.start, node.end);
      return { start: node.start, end: node.end, text: SYNTAXES[data.syntax].scalar(value, 'double', false) };
    });
  return applySplices(text, quoted);
}

function nodesIn(node: DataNode | undefined): DataNode[] {
  if (node?.kind === 'map') return [node, ...node.entries.flatMap(({ value }) => nodesIn(value))];
  return node ? [node, ...(node.kind === 'list' ? node.items.flatMap(nodesIn) : [])] : [];
}

function findEntry(root: DataMap | undefined, keyStart: number | undefined): [DataEntry, DataMap] | undefined {
  for (const node of nodesIn(root)) {
    const entry = node.kind === 'map' && node.entries.find((candidate) => candidate.keyStart === keyStart);
    if (entry) return [entry, node];
  }
  return undefined;
}

function cannotEditError(reason: string): UserError {
  return new UserError(`its front matter ${reason}`, 'make the change by hand');
}

/** One editable value in the front matter: either a key's value, or one item of a key's list. */
interface DataValue {
  key: string;
  /** The unescaped value, without any braces left around it from a template. */
  text: string;
  /** The text of each item if the key's value is a list, or else undefined. */
  items: string[] | undefined;
  /** Replaces the value. An empty list gets the value as its first item, so it stays a list. */
  set(datum: Datum): Splice;
  /** Adds an item to the list. If the value is not a list, replaces it. */
  append(datum: Datum): Splice;
}

function nodeText(text: string, node: DataNode | undefined): string {
  if (node?.kind === 'alias') return nodeText(text, node.target);
  if (!node) return '';
  return (node.kind === 'scalar' ? node.value : text.slice(node.start, node.end).replace(/^[[{]|[\]}]$/g, '')).trim();
}

/** Returns the editable value of a front matter passage. For a list, picks the item at the offset `at`. */
export function dataValueOf(text: string, passage: Passage, at: number = passage.value.start): DataValue {
  const data = readFrontMatterTree(text);
  const [entry, map] = findEntry(data?.root, passage.keyStart) ?? [];
  if (!data || !entry?.value || !map) throw cannotEditError(`has no place for the value of \`${passage.label}\``);
  const { scalar } = SYNTAXES[data.syntax];
  const { key, keyStart, value } = entry;
  const list = value.kind === 'list' ? value : undefined;
  const node = list?.items.find(({ end }) => at <= end) ?? list?.items.at(-1) ?? value;
  const unlessShared = (splice: Splice): Splice => {
    if (value.isShared || node.isShared || map.isShared)
      throw cannotEditError(`repeats \`${key}\` elsewhere through a YAML alias`);
    return splice;
  };

  const append = (datum: Datum, { items, flow, start }: DataList): Splice => {
    const last = items.at(-1);
    const item = scalar(datum, quotingOf(last), flow);
    if (flow) return insertAt(last?.end ?? start + 1, last ? `, ${item}` : item);
    const indent = ' '.repeat(start - lineAt(text, start).start);
    return linesAfter(text, last?.end ?? start, [`${indent}- ${item}`]);
  };
  const set = (datum: Datum): Splice => {
    // Refuse to overwrite a real map. `{ accepted }` parses as a map with no values, and may be replaced.
    if (node.kind === 'map' && node.entries.some((inner) => nodeText(text, inner.value)))
      throw cannotEditError(`has several values under \`${key}\``);
    if (node.kind === 'list' && !node.items.length)
      return textOf(datum) ? append(datum, node) : insertAt(node.start, '');
    const written = scalar(datum, quotingOf(node), map.flow || (node !== value && list?.flow === true));
    if (node.start < node.end) return { start: node.start, end: node.end, text: written };
    const start = node === value ? text.indexOf(':', keyStart + key.length) + 1 : node.start;
    const blank = /^[ \t]*(?=[\r\n])/.exec(text.slice(start, start + 200))?.[0] ?? '';
    return { start, end: start + blank.length, text: written && ` ${written}` };
  };
  return {
    key,
    text: nodeText(text, node),
    items: list?.items.map((item) => nodeText(text, item)),
    set: (datum) => unlessShared(set(datum)),
    append: (datum) => unlessShared(list ? append(datum, list) : set(datum)),
  };
}

/** Adds a key below the key of `after`, in the same map and with the same quoting. Without `after`, adds it last. */
export function addKey(text: string, label: string, datum: Datum, after?: Passage): Splice {
  const data = readFrontMatterTree(text);
  if (!data) throw cannotEditError('is not YAML or TOML');
  const { scalar, joint } = SYNTAXES[data.syntax];
  const isTable = ({ value }: DataEntry): boolean =>
    data.syntax === 'toml' && value !== undefined && 'flow' in value && !value.flow;
  const [model = data.root.entries.findLast((entry) => !isTable(entry)), map = data.root] =
    findEntry(data.root, after?.keyStart) ?? [];
  const usesUnderscores = data.syntax === 'toml' || map.entries.some(({ key }) => key.includes('_'));
  const key = label.replaceAll(' ', usesUnderscores ? '_' : '-');
  if (map.entries.some((entry) => entry.key === key))
    throw cannotEditError(`already has \`${key}\`, in a form that cannot be edited automatically`);
  const quoting = after ? quotingOf(model?.value) : mostCommon(map.entries.map(({ value }) => quotingOf(value)));
  const pair = key + joint + scalar(datum, quoting ?? 'plain', map.flow);
  if (map.flow) return insertAt(map.start + 1, map.entries.length ? `${pair}, ` : pair);
  if (!model) return insertAt(data.start, pair + newlineOf(text));
  // Copy the text before the model's key: its indent, or a dotted prefix such as `extra.` in TOML.
  const lead = text.slice(lineAt(text, model.keyStart).start, model.keyStart);
  return linesAfter(text, Math.max(model.keyStart, model.value?.end ?? 0), [lead + pair]);
}

/** Returns an edit that adds front matter with one key to a file that has none. */
export function insertFrontMatter(text: string, syntax: DataSyntax, key: string, datum: Datum): Splice {
  const { fence, joint, scalar } = SYNTAXES[syntax];
  return insertAt(0, [fence, key + joint + scalar(datum, 'plain', false), fence, '', ''].join(newlineOf(text)));
}

/**
 * Appends a map to the YAML list under `key`, and adds the key if needed. Values are not escaped. Returns no edits if
 * the front matter is not YAML, or the key's value is not a list.
 */
export function addTable(text: string, key: string, table: Readonly<Record<string, string>>): Splice[] {
  const data = readFrontMatterTree(text);
  const last = data?.root.entries.at(-1);
  if (data?.syntax !== 'yaml' || data.root.flow || !last) return [];
  const pairs = Object.entries(table).map((pair) => pair.join(SYNTAXES.yaml.joint));
  const item = (indent: number): string[] =>
    pairs.map((pair, order) => ' '.repeat(indent) + (order ? '  ' : '- ') + pair);
  const { value: list, keyStart } = data.root.entries.find((entry) => entry.key === key) ?? {};
  if (keyStart === undefined)
    return [linesAfter(text, Math.max(last.keyStart, last.value?.end ?? 0), [`${key}:`, ...item(2)])];
  if (list?.kind === 'scalar' && list.start === list.end) return [linesAfter(text, keyStart, item(2))];
  if (list?.kind !== 'list' || list.isShared) return [];
  const end = list.items.at(-1)?.end;
  return list.flow
    ? [insertAt(end ?? list.start + 1, `${end ? ', ' : ''}{ ${pairs.join(', ')} }`)]
    : [linesAfter(text, end ?? list.start, item(list.start - lineAt(text, list.start).start))];
}
