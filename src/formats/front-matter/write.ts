import { mostCommon } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { applySplices, insertAt, lineAt, linesAfter, newlineOf, type Splice } from '../../base/spans.js';
import type { Passage } from '../outline.js';
import { Source } from '../source.js';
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

// Edits to front matter. Its parser says where each value stands, and its library writes the new one.

export const SYNTAXES = {
  yaml: { name: 'YAML', fence: '---', joint: ': ', tree: yamlTree, scalar: yamlScalar },
  toml: { name: 'TOML', fence: '+++', joint: ' = ', tree: tomlTree, scalar: tomlScalar },
} as const;

export const quotingOf = (node: DataNode | undefined): Quoting => (node?.kind === 'scalar' ? node.quoting : 'plain');

export interface Data {
  syntax: DataSyntax;
  root: DataMap;
  /** Where the first key could go. */
  start: number;
}

/** Undefined when the text has no YAML or TOML front matter. Invalid YAML is parsed one key at a time. */
export function readData(original: string): Data | undefined {
  const { text } = new Source(original);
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

/** Whether a site generator's strict parser would accept the front matter. Undefined when there is none. */
export function hasValidData(original: string): boolean | undefined {
  const text = original.replace(/\r(?!\n)/g, '\n');
  const { body, fault } = readFrontMatter(text);
  if (!body) return fault ? false : undefined;
  return SYNTAXES[body.syntax].tree(text.slice(body.start, body.end), 0) !== undefined;
}

/** Quotes the values that keep a template's front matter from being valid, such as its prompts in braces. */
export function withValidData(text: string): string {
  const data = readData(text);
  if (!data) return text;
  // To YAML, `{{ area }}` is a map whose key is a map, which most parsers refuse.
  const isPrompt = (node: DataNode): boolean =>
    node.kind === 'scalar' ? node.isFaulty === true : node.kind === 'map' && text.startsWith('{{', node.start);
  const quoted = nodesIn(data.root)
    .filter(isPrompt)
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

function byHand(reason: string): UserError {
  return new UserError(`its front matter ${reason}`, 'make the change by hand');
}

/** One value of the front matter: a key's, or an item of the key's list. */
export interface DataValue {
  key: string;
  /** With escapes undone, and without the braces that a template left around it. */
  text: string;
  /** The texts of the key's items, where it holds a list. */
  items: string[] | undefined;
  /** An empty list stays a list. */
  set(datum: Datum): Splice;
  /** Adds an item to the list. */
  append(datum: Datum): Splice;
}

function nodeText(text: string, node: DataNode | undefined): string {
  if (node?.kind === 'alias') return nodeText(text, node.target);
  if (!node) return '';
  return (node.kind === 'scalar' ? node.value : text.slice(node.start, node.end).replace(/^[[{]|[\]}]$/g, '')).trim();
}

/** The value of this passage, or of a list the item that holds the offset `at`. */
export function dataValueOf(text: string, passage: Passage, at: number = passage.value.start): DataValue {
  const data = readData(text);
  const [entry, map] = findEntry(data?.root, passage.keyStart) ?? [];
  if (!data || !entry?.value || !map) throw byHand(`has no place for the value of \`${passage.label}\``);
  const { scalar } = SYNTAXES[data.syntax];
  const { key, keyStart, value } = entry;
  const list = value.kind === 'list' ? value : undefined;
  const node = list?.items.find(({ end }) => at <= end) ?? list?.items.at(-1) ?? value;
  const owned = (splice: Splice): Splice => {
    if (value.isShared || node.isShared || map.isShared) throw byHand(`repeats \`${key}\` elsewhere through an alias`);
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
    // `{ accepted }` is a word in braces, and has no values.
    if (node.kind === 'map' && node.entries.some((inner) => nodeText(text, inner.value)))
      throw byHand(`holds several values under \`${key}\``);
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
    set: (datum) => owned(set(datum)),
    append: (datum) => owned(list ? append(datum, list) : set(datum)),
  };
}

/** Adds a key below that of `after`, in its table and its quoting, or else below the other keys. */
export function addKey(text: string, label: string, datum: Datum, after?: Passage): Splice {
  const data = readData(text);
  if (!data) throw byHand('is not YAML or TOML');
  const { scalar, joint } = SYNTAXES[data.syntax];
  const isTable = ({ value }: DataEntry): boolean =>
    data.syntax === 'toml' && value !== undefined && 'flow' in value && !value.flow;
  const [model = data.root.entries.findLast((entry) => !isTable(entry)), map = data.root] =
    findEntry(data.root, after?.keyStart) ?? [];
  const usesUnderscores = data.syntax === 'toml' || map.entries.some(({ key }) => key.includes('_'));
  const key = label.replaceAll(' ', usesUnderscores ? '_' : '-');
  if (map.entries.some((entry) => entry.key === key)) throw byHand(`holds \`${key}\` in a form that cannot take this`);
  const quoting = after ? quotingOf(model?.value) : mostCommon(map.entries.map(({ value }) => quotingOf(value)));
  const pair = key + joint + scalar(datum, quoting ?? 'plain', map.flow);
  if (map.flow) return insertAt(map.start + 1, map.entries.length ? `${pair}, ` : pair);
  if (!model) return insertAt(data.start, pair + newlineOf(text));
  // What stands in front of a key is its indent, or in TOML the names of its tables.
  const lead = text.slice(lineAt(text, model.keyStart).start, model.keyStart);
  return linesAfter(text, Math.max(model.keyStart, model.value?.end ?? 0), [lead + pair]);
}

/** Front matter for a file that has none. */
export function startData(text: string, syntax: DataSyntax, key: string, datum: Datum): Splice {
  const { fence, joint, scalar } = SYNTAXES[syntax];
  return insertAt(0, [fence, key + joint + scalar(datum, 'plain', false), fence, '', ''].join(newlineOf(text)));
}

/** Adds a table of plain words to the list under a key of YAML. Nothing where the key holds anything but a list. */
export function addTable(text: string, key: string, table: Readonly<Record<string, string>>): Splice[] {
  const data = readData(text);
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
