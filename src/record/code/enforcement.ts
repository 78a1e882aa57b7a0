import { getNodeValue, type Node, type ParseError, parse, parseTree } from 'jsonc-parser';
import { globFault } from '../../base/globs.js';
import { jsonFault } from '../../base/json-fault.js';
import { LIMITS } from '../../base/limits.js';
import { patternFault } from '../../base/linear.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { Range, Span } from '../../base/spans.js';
import type { Source } from '../../formats/source.js';
import type { EnforcedPattern } from '../facts.js';
import type { Word } from './scope.js';

/** A stretch of the block's JSON. */
type Stretch = Pick<Node, 'offset' | 'length'>;
type Unplaced = Omit<EnforcedPattern, keyof Range> & { at?: Stretch; written?: Word[] };

const KINDS = new Map<string, EnforcedPattern['kind']>([
  ['forbid_pattern', 'forbid'],
  ['forbid_import', 'forbid'],
  ['require_pattern', 'require'],
]);
const KEYS = ['pattern', 'path_glob', 'message'];

const COMMA_OUTSIDE_BRACES = /, ?(?![^{}]{0,200}\})/;

/** Without `at`, the fault is the whole block's. */
const broken = (fault: string, at?: Stretch): Unplaced => ({ kind: 'forbid', pattern: '', globs: [], fault, at });

/** The globs in the strings of a `path_glob`, each where it stands. One string may list several. */
function globsIn(json: string, value: Node | undefined): Word[] {
  return (value?.children ?? [value]).flatMap((node) => {
    if (node?.type !== 'string') return [];
    let end = node.offset + 1;
    const parts = json.slice(end, end + node.length - 2).split(COMMA_OUTSIDE_BRACES);
    return parts.filter(Boolean).map((written) => {
      end = json.indexOf(written, end) + written.length;
      return { text: parse(`"${written}"`), start: end - written.length, end, isValue: true };
    });
  });
}

function readItem(json: string, kind: EnforcedPattern['kind'], node: Node): Unplaced {
  const item = node.type === 'object' ? getNodeValue(node) : { pattern: node.value };
  const { pattern, message } = item;
  const globs: unknown[] = [item.path_glob ?? []].flat();
  const property = (name: string): Node | undefined =>
    node.children?.findLast(({ children }) => children?.[0]?.value === name);
  const at = property('pattern') ?? node;
  if (typeof pattern !== 'string' || !pattern) return broken('an entry has no `pattern`', at);
  if (!globs.every((glob) => typeof glob === 'string')) return broken('a `path_glob` is not text', at);
  // A misspelt `path_glob` would widen the pattern to every file.
  const stray = Object.keys(item).find((key) => !KEYS.includes(key) && /glob|path|file/i.test(key));
  const fault = stray
    ? `\`${stray}\` is not known; the key is \`path_glob\``
    : [patternFault(pattern), ...globs.map(globFault)].find(Boolean);
  const said = typeof message === 'string' && shorten(squeeze(message), 500);
  const written = globsIn(json, property('path_glob')?.children?.[1]);
  return {
    kind,
    pattern,
    globs: written.map(({ text }) => text),
    written,
    at,
    ...(said && { message: said }),
    ...(fault && { fault }),
  };
}

function readJson(json: string): Unplaced[] {
  if (json.split(/[[{]/).length > LIMITS.recordPatterns * 5)
    return [broken(`the block has more than ${LIMITS.recordPatterns} patterns`)];
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) return [broken(`the block is not valid JSON: ${jsonFault(error)}`, error)];
  return (root?.children ?? []).flatMap(({ children: [key, list] = [] }) => {
    const kind = KINDS.get(key?.value);
    if (!kind)
      return /^(?:forbid|require)/i.test(key?.value)
        ? broken(`\`${key?.value}\` is none of ${[...KINDS.keys()].join(', ')}`, key)
        : [];
    const items = list?.type === 'array' ? (list.children ?? []) : list && list.type !== 'null' ? [list] : [];
    return items.map((item) => readItem(json, kind, item));
  });
}

/** The patterns in these blocks of an Enforcement section, and where their globs are written. */
export function readEnforcement(
  source: Source,
  blocks: readonly Span[],
): { patterns: EnforcedPattern[]; globs: Word[] } {
  const found = blocks.flatMap(({ start, end }) => {
    const text = source.text.slice(start, end);
    const opening = text.search(/^\s*\{/m);
    const patterns =
      opening < 0
        ? [broken('the block is not a JSON object')]
        : readJson(text.slice(opening, text.lastIndexOf('}') + 1 || undefined));
    const from = start + Math.max(0, opening);
    const spanOf = ({ offset, length }: Stretch): Span => ({ start: from + offset, end: from + offset + length });
    return patterns.map(({ at, written = [], ...rest }) => ({
      pattern: { ...rest, ...source.rangeOf(at ? spanOf(at) : { start: from, end }) },
      globs: written.map((glob) => ({ ...glob, start: from + glob.start, end: from + glob.end })),
    }));
  });
  const kept = found.slice(0, LIMITS.recordPatterns);
  const excess = found[LIMITS.recordPatterns]?.pattern;
  const cut = excess && { ...excess, fault: `the record has more than ${LIMITS.recordPatterns} patterns` };
  return {
    patterns: [...kept.map(({ pattern }) => pattern), ...(cut ? [cut] : [])],
    globs: kept.flatMap(({ globs }) => globs),
  };
}
