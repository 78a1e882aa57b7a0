import { getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { jsonFault } from '../../base/json-fault.js';
import { LIMITS } from '../../base/limits.js';
import { globFault, patternFault } from '../../base/linear.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { Source } from '../../formats/source.js';
import type { EnforcedPattern } from '../facts.js';

type Unplaced = Omit<EnforcedPattern, 'line' | 'column'> & { offset: number };

const KINDS = new Map<string, EnforcedPattern['kind']>([
  ['forbid_pattern', 'forbid'],
  ['forbid_import', 'forbid'],
  ['require_pattern', 'require'],
]);
const KEYS = ['pattern', 'path_glob', 'message'];

const COMMA_OUTSIDE_BRACES = /, ?(?![^{}]{0,200}\})/;

const broken = (offset: number, fault: string): Unplaced => ({ kind: 'forbid', pattern: '', globs: [], fault, offset });

function readItem(kind: EnforcedPattern['kind'], node: Node): Unplaced {
  const item = node.type === 'object' ? getNodeValue(node) : { pattern: node.value };
  const { pattern, message } = item;
  const globs: unknown[] = [item.path_glob ?? []].flat();
  const offset = node.children?.find(({ children }) => children?.[0]?.value === 'pattern')?.offset ?? node.offset;
  if (typeof pattern !== 'string' || !pattern) return broken(offset, 'an entry has no `pattern`');
  if (!globs.every((glob) => typeof glob === 'string')) return broken(offset, 'a `path_glob` is not text');
  // A misspelt `path_glob` would widen the pattern to every file.
  const stray = Object.keys(item).find((key) => !KEYS.includes(key) && /glob|path|file/i.test(key));
  const fault = stray
    ? `\`${stray}\` is not known; the key is \`path_glob\``
    : [patternFault(pattern), ...globs.map(globFault)].find(Boolean);
  const said = typeof message === 'string' && shorten(squeeze(message), 500);
  return {
    kind,
    pattern,
    globs: globs.flatMap((glob) => glob.split(COMMA_OUTSIDE_BRACES)).filter(Boolean),
    offset,
    ...(said && { message: said }),
    ...(fault && { fault }),
  };
}

function readJson(json: string): Unplaced[] {
  if (json.split(/[[{]/).length > LIMITS.recordPatterns * 5)
    return [broken(0, `the block has more than ${LIMITS.recordPatterns} patterns`)];
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) return [broken(error.offset, `the block is not valid JSON: ${jsonFault(error)}`)];
  return (root?.children ?? []).flatMap(({ children: [key, list] = [], offset }) => {
    const kind = KINDS.get(key?.value);
    if (!kind)
      return /^(?:forbid|require)/i.test(key?.value)
        ? broken(offset, `\`${key?.value}\` is none of ${[...KINDS.keys()].join(', ')}`)
        : [];
    const items = list?.type === 'array' ? (list.children ?? []) : list && list.type !== 'null' ? [list] : [];
    return items.map((item) => readItem(kind, item));
  });
}

/** The patterns in these blocks of an Enforcement section. */
export function readEnforcement(source: Source, blocks: readonly Span[]): EnforcedPattern[] {
  const found = blocks.flatMap(({ start, end }) => {
    const text = source.text.slice(start, end);
    const opening = text.search(/^\s*\{/m);
    const patterns =
      opening < 0
        ? [broken(0, 'the block is not a JSON object')]
        : readJson(text.slice(opening, text.lastIndexOf('}') + 1 || undefined));
    return patterns.map(({ offset, ...rest }) => ({
      ...rest,
      ...source.locate(start + Math.max(0, opening) + offset),
    }));
  });
  const excess = found[LIMITS.recordPatterns];
  const cut = excess && { ...excess, fault: `the record has more than ${LIMITS.recordPatterns} patterns` };
  return [...found.slice(0, LIMITS.recordPatterns), ...(cut ? [cut] : [])];
}
