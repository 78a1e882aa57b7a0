import { groupBy } from '../base/collections.js';
import { printable, toJson } from '../base/escape.js';
import { folderOf } from '../base/paths.js';
import { plural, shorten } from '../base/prose.js';
import { isRetired } from '../languages/status.js';
import type { Paint } from './colour.js';
import type { ListedRecord, Listing } from './report.js';

export type GraphFormat = 'text' | 'mermaid' | 'dot' | 'json';

interface GraphNode {
  /** A generated id, such as `r3`, that is a valid identifier in every graph format. */
  key: string;
  label: string;
  /** Undefined if the node is an issue, such as "#5". */
  record?: ListedRecord;
}

interface GraphEdge {
  from: GraphNode;
  to: GraphNode;
  verb: 'supersedes' | 'amends';
  /** True if the older record stays in force, as after an amendment or a partial supersession. */
  partial: boolean;
  pending: boolean;
  certain: boolean;
}

interface Graph {
  nodes: GraphNode[];
  edges: GraphEdge[];
}

function toGraph({ records, supersessions, amendments }: Listing, all: boolean): Graph {
  const byId = groupBy(records, ({ id }) => id);
  const labelOf = ({ id, path }: ListedRecord): string =>
    byId.get(id)?.some((other) => folderOf(other.path) !== folderOf(path)) ? `${id} (${folderOf(path) || '.'})` : id;
  const nodes = new Map<string, GraphNode>(
    records.map((record, index) => [record.path, { key: `r${index}`, label: labelOf(record), record }]),
  );
  const pairs = [
    ...supersessions.map((pair) => ({ ...pair, verb: 'supersedes' as const })),
    ...amendments.map((pair) => ({ ...pair, verb: 'amends' as const, partial: true })),
  ];
  const edges: GraphEdge[] = pairs.flatMap((pair) => {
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

function edgeLabel({ verb, partial, pending, certain }: GraphEdge): string {
  return `${certain ? verb : `may ${verb.slice(0, -1)}`}${partial && verb === 'supersedes' ? ' in part' : ''}${pending ? ' (pending)' : ''}`;
}

/** The maximum indent, in characters. Without it, the output for a long chain would grow quadratically. */
const MAX_INDENT = 120;

function textTree({ nodes, edges }: Graph, total: number, paint: Paint): string {
  const outgoing = groupBy(edges, ({ from }) => from);
  const replaced = new Set(edges.map(({ to }) => to));
  const shown = new Set<GraphNode>();
  const lines: string[] = [];
  const describe = ({ label, record }: GraphNode): string =>
    record
      ? `${paint('cyan', printable(label))} ${printable(shorten(record.title, 70))} ${paint(isRetired(record.status) ? 'dim' : 'green', `[${record.status}]`)}`
      : `task ${label}`;
  // Start from the records that nothing supersedes or amends. Records in a cycle have no such root, so they come last.
  for (const root of [...nodes.filter((node) => !replaced.has(node)), ...nodes]) {
    const stack = shown.has(root) ? [] : [{ node: root, lead: '', indent: '' }];
    for (let item = stack.pop(); item; item = stack.pop()) {
      const { node, lead, indent } = item;
      const below = outgoing.get(node) ?? [];
      const isRepeat = shown.has(node) && below.length > 0;
      shown.add(node);
      lines.push(`${lead}${describe(node)}${isRepeat ? ' (see above)' : ''}`);
      for (const [order, edge] of (isRepeat ? [] : below.toReversed()).entries()) {
        const deeper = (indent + (order ? '│   ' : '    ')).slice(0, MAX_INDENT);
        stack.push({ node: edge.to, lead: `${indent}${order ? '├' : '└'}── ${edgeLabel(edge)} `, indent: deeper });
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

function labelLines({ label, record }: GraphNode): string[] {
  return record ? [`${printable(label)} (${record.status})`, printable(shorten(record.title, 90))] : [label];
}

/** Wraps a label at 32 characters for Graphviz, which unlike Mermaid does not wrap labels itself. */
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
        `${edge.from.key} ${edge.partial || edge.pending || !edge.certain ? '-.->' : '-->'}|"${edgeLabel(edge)}"| ${edge.to.key}`,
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
        `${edge.from.key} -> ${edge.to.key} [label="${edgeLabel(edge)}", style=${edge.pending || !edge.certain ? 'dotted' : edge.partial ? 'dashed' : 'solid'}]`,
    ),
  ];
  return `digraph decisions {\n${lines.map((line) => `  ${line};\n`).join('')}}\n`;
}

/** With `all`, the graph also shows the records that have no relation. The JSON format always includes them. */
export function renderGraph(listing: Listing, format: GraphFormat, all: boolean, paint: Paint): string {
  if (format === 'json') return toJson(listing);
  const graph = toGraph(
    listing,
    all || (format !== 'text' && !listing.supersessions.length && !listing.amendments.length),
  );
  if (format === 'text') return textTree(graph, listing.records.length, paint);
  return format === 'dot' ? dot(graph) : mermaid(graph);
}
