import { getNodeValue, type Node, type ParseError, parseTree } from 'jsonc-parser';
import { jsonFault } from '../../base/json-fault.js';
import { LIMITS } from '../../base/limits.js';
import { globFault, patternFault } from '../../base/linear.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { Source } from '../../formats/source.js';
import type { EnforcedPattern } from '../facts.js';
import type { Word } from './scope.js';

type Unplaced = Omit<EnforcedPattern, 'line' | 'column'> & { offset: number; written?: Word[] };

const KINDS = new Map<string, EnforcedPattern['kind']>([
  ['forbid_pattern', 'forbid'],
  ['forbid_import', 'forbid'],
  ['require_pattern', 'require'],
]);
const KEYS = ['pattern', 'path_glob', 'message'];

const COMMA_OUTSIDE_BRACES = /, ?(?![^{}]{0,200}\})/;

const broken = (offset: number, fault: string): Unplaced => ({ kind: 'forbid', pattern: '', globs: [], fault, offset });

/** The globs in the strings of a `path_glob`, each where it starts. One string may list several. */
function globsIn(value: Node | undefined): Word[] {
  return (value?.children ?? [value]).flatMap((node) => {
    let from = 0;
    const texts: string[] = node?.type === 'string' ? node.value.split(COMMA_OUTSIDE_BRACES).filter(Boolean) : [];
    return texts.map((text) => {
      from = node?.value.indexOf(text, from) + text.length;
      return { text, start: (node?.offset ?? 0) + 1 + from - text.length, isValue: true };
    });
  });
}

function readItem(kind: EnforcedPattern['kind'], node: Node): Unplaced {
  const item = node.type === 'object' ? getNodeValue(node) : { pattern: node.value };
  const { pattern, message } = item;
  const globs: unknown[] = [item.path_glob ?? []].flat();
  const property = (name: string): Node | undefined =>
    node.children?.findLast(({ children }) => children?.[0]?.value === name);
  const offset = property('pattern')?.offset ?? node.offset;
  if (typeof pattern !== 'string' || !pattern) return broken(offset, 'an entry has no `pattern`');
  if (!globs.every((glob) => typeof glob === 'string')) return broken(offset, 'a `path_glob` is not text');
  // A misspelt `path_glob` would widen the pattern to every file.
  const stray = Object.keys(item).find((key) => !KEYS.includes(key) && /glob|path|file/i.test(key));
  const fault = stray
    ? `\`${stray}\` is not known; the key is \`path_glob\``
    : [patternFault(pattern), ...globs.map(globFault)].find(Boolean);
  const said = typeof message === 'string' && shorten(squeeze(message), 500);
  const written = globsIn(property('path_glob')?.children?.[1]);
  return {
    kind,
    pattern,
    globs: written.map(({ text }) => text),
    written,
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
        ? [broken(0, 'the block is not a JSON object')]
        : readJson(text.slice(opening, text.lastIndexOf('}') + 1 || undefined));
    const from = start + Math.max(0, opening);
    return patterns.map(({ offset, written = [], ...rest }) => ({
      pattern: { ...rest, ...source.locate(from + offset) },
      globs: written.map((glob) => ({ ...glob, start: from + glob.start })),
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
