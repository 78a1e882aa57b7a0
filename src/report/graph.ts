import { groupBy } from '../base/collections.js';
import { printable, toJson } from '../base/escape.js';
import { folderOf } from '../base/paths.js';
import { plural, shorten } from '../base/prose.js';
import { isRetired } from '../languages/status.js';
import type { Paint } from './colour.js';
import type { ListedRecord, Listing } from './report.js';

export type GraphFormat = 'text' | 'mermaid' | 'dot' | 'json';

interface Node {
  /** Safe to use as an identifier in any format. */
  key: string;
  label: string;
  record?: ListedRecord;
}

interface Edge {
  from: Node;
  to: Node;
  verb: 'supersedes' | 'amends';
  /** The old record stays in force. */
  partial: boolean;
  pending: boolean;
  certain: boolean;
}

interface Graph {
  nodes: Node[];
  edges: Edge[];
}

function toGraph({ records, supersessions, amendments }: Listing, all: boolean): Graph {
  const byId = groupBy(records, ({ id }) => id);
  const labelOf = ({ id, path }: ListedRecord): string =>
    byId.get(id)?.some((other) => folderOf(other.path) !== folderOf(path)) ? `${id} (${folderOf(path) || '.'})` : id;
  const nodes = new Map<string, Node>(
    records.map((record, index) => [record.path, { key: `r${index}`, label: labelOf(record), record }]),
  );
  const pairs = [
    ...supersessions.map((pair) => ({ ...pair, verb: 'supersedes' as const })),
    ...amendments.map((pair) => ({ ...pair, verb: 'amends' as const, partial: true })),
  ];
  const edges: Edge[] = pairs.flatMap((pair) => {
    const [from, to] = [nodes.get(pair.new), nodes.get(pair.old)];
    return from && to ? { ...pair, from, to } : [];
  });
  for (const own of [...nodes.values()]) {
    for (const { relation, number } of own.record?.taskLinks ?? []) {
      const task = nodes.get(`#${number}`) ?? { key: `t${number}`, label: `#${number}` };
      nodes.set(task.label, task);
      const [from, to] = relation === 'supersedes' ? [own, task] : [task, own];
      edges.push({ from, to, verb: 'supersedes', partial: false, pending: false, certain: true });
    }
  }
  const linked = new Set(edges.flatMap(({ from, to }) => [from, to]));
  return { nodes: [...nodes.values()].filter((node) => all || linked.has(node)), edges };
}

function relationOf({ verb, partial, pending, certain }: Edge): string {
  return `${certain ? verb : `may ${verb.slice(0, -1)}`}${partial && verb === 'supersedes' ? ' in part' : ''}${pending ? ' (pending)' : ''}`;
}

/** Past this depth a chain stops moving right, so that output stays linear. */
const DEEPEST_INDENT = 120;

function tree({ nodes, edges }: Graph, total: number, paint: Paint): string {
  const outgoing = groupBy(edges, ({ from }) => from);
  const replaced = new Set(edges.map(({ to }) => to));
  const shown = new Set<Node>();
  const lines: string[] = [];
  const describe = ({ label, record }: Node): string =>
    record
      ? `${paint('cyan', printable(label))} ${printable(shorten(record.title, 70))} ${paint(isRetired(record.status) ? 'dim' : 'green', `[${record.status}]`)}`
      : `task ${label}`;
  // Records in a loop have no root, so they come last.
  for (const root of [...nodes.filter((node) => !replaced.has(node)), ...nodes]) {
    const stack = shown.has(root) ? [] : [{ node: root, lead: '', indent: '' }];
    for (let item = stack.pop(); item; item = stack.pop()) {
      const { node, lead, indent } = item;
      const below = outgoing.get(node) ?? [];
      const isRepeat = shown.has(node) && below.length > 0;
      shown.add(node);
      lines.push(`${lead}${describe(node)}${isRepeat ? ' (see above)' : ''}`);
      for (const [order, edge] of (isRepeat ? [] : below.toReversed()).entries()) {
        const deeper = (indent + (order ? '│   ' : '    ')).slice(0, DEEPEST_INDENT);
        stack.push({ node: edge.to, lead: `${indent}${order ? '├' : '└'}── ${relationOf(edge)} `, indent: deeper });
      }
    }
  }
  const unlinked = total - nodes.filter(({ record }) => record).length;
  const rest = `${plural(unlinked, 'record')} with no supersession or amendment not shown (--all shows them)`;
  return `${[lines.join('\n'), unlinked && rest].filter(Boolean).join('\n\n')}\n`;
}

const FILLS = {
  proposed: '#fff4cc',
  accepted: '#d9f2d9',
  rejected: '#f8d7d7',
  deprecated: '#e5e5e5',
  superseded: '#e5e5e5',
  other: '#ffffff',
  none: '#ffffff',
};

function labelLines({ label, record }: Node): string[] {
  return record ? [`${printable(label)} (${record.status})`, printable(shorten(record.title, 90))] : [label];
}

/** Mermaid wraps a label by itself, and Graphviz does not. */
function wrapped(line: string): string[] {
  return line.match(/\S.{0,31}(?=\s|$)|\S{32}/gu) ?? [];
}

function mermaid({ nodes, edges }: Graph): string {
  const escaped = (text: string): string =>
    text.replace(/[^\p{L}\p{M}\p{N} .,-]/gu, (char) => `#${char.codePointAt(0)};`);
  const lines = [
    ...nodes.map((node) => {
      const label = `"${labelLines(node).map(escaped).join('<br>')}"`;
      return node.record ? `${node.key}[${label}]:::${node.record.status}` : `${node.key}([${label}])`;
    }),
    ...edges.map(
      (edge) =>
        `${edge.from.key} ${edge.partial || edge.pending || !edge.certain ? '-.->' : '-->'}|"${relationOf(edge)}"| ${edge.to.key}`,
    ),
    ...Object.entries(FILLS).map(([status, fill]) => `classDef ${status} fill:${fill},stroke:#555,color:#000`),
  ];
  return `flowchart LR\n${lines.map((line) => `  ${line}\n`).join('')}`;
}

function dot({ nodes, edges }: Graph): string {
  const escaped = (text: string): string => text.replace(/["\\]/g, '\\$&').replaceAll('&', '&amp;');
  const lines = [
    'rankdir=LR',
    'node [shape=box, style="rounded,filled", fontname="Helvetica"]',
    'edge [fontname="Helvetica", fontsize=11]',
    ...nodes.map(
      (node) =>
        `${node.key} [label="${labelLines(node).flatMap(wrapped).map(escaped).join('\\n')}", ${node.record ? `fillcolor="${FILLS[node.record.status]}"` : 'shape=ellipse, fillcolor="#ffffff"'}]`,
    ),
    ...edges.map(
      (edge) =>
        `${edge.from.key} -> ${edge.to.key} [label="${relationOf(edge)}", style=${edge.pending || !edge.certain ? 'dotted' : edge.partial ? 'dashed' : 'solid'}]`,
    ),
  ];
  return `digraph decisions {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
}

/** `all` also draws the records that take part in no relation. JSON always has them. */
export function renderGraph(listing: Listing, format: GraphFormat, all: boolean, paint: Paint): string {
  if (format === 'json') return toJson(listing);
  const graph = toGraph(
    listing,
    all || (format !== 'text' && !listing.supersessions.length && !listing.amendments.length),
  );
  if (format === 'text') return tree(graph, listing.records.length, paint);
  return format === 'dot' ? dot(graph) : mermaid(graph);
}
