import { getNodeValue, type Node, type ParseError, parse, parseTree } from 'jsonc-parser';
import { globFault } from '../../base/globs.js';
import { jsonFault } from '../../base/json-fault.js';
import { LIMITS } from '../../base/limits.js';
import { patternFault } from '../../base/linear.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { Range, Span } from '../../base/spans.js';
import type { NormalizedSource } from '../../formats/source.js';
import type { EnforcedPattern } from '../facts.js';
import type { GlobInRecord } from './scope.js';

/** A position and length within the JSON text of an Enforcement block. */
type JsonSpan = Pick<Node, 'offset' | 'length'>;
type ParsedPattern = Omit<EnforcedPattern, keyof Range> & { at?: JsonSpan; written?: GlobInRecord[] };

const KINDS = new Map<string, EnforcedPattern['kind']>([
  ['forbid_pattern', 'forbid'],
  ['forbid_import', 'forbid'],
  ['require_pattern', 'require'],
]);
const KEYS = ['pattern', 'path_glob', 'message'];

const COMMA_OUTSIDE_BRACES = /, ?(?![^{}]{0,200}\})/;

/** Makes the entry for a pattern that cannot be used. Without `at`, the fault is reported on the whole block. */
const faultyPattern = (fault: string, at?: JsonSpan): ParsedPattern => ({
  kind: 'forbid',
  pattern: '',
  globs: [],
  fault,
  at,
});

/**
 * Returns the globs of a `path_glob` value with their offsets. One string may list several globs, separated by commas.
 */
function globsIn(json: string, value: Node | undefined): GlobInRecord[] {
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

const RESEMBLES_GLOB_KEY = /glob|path|file/i;

function readItem(json: string, kind: EnforcedPattern['kind'], node: Node): ParsedPattern {
  const item = node.type === 'object' ? getNodeValue(node) : { pattern: node.value };
  const { pattern, message } = item;
  const globs: unknown[] = [item.path_glob ?? []].flat();
  const property = (name: string): Node | undefined =>
    node.children?.findLast(({ children }) => children?.[0]?.value === name);
  const at = property('pattern') ?? node;
  if (typeof pattern !== 'string' || !pattern) return faultyPattern('an entry has no `pattern`', at);
  if (!globs.every((glob) => typeof glob === 'string'))
    return faultyPattern('a `path_glob` is not a string or a list of strings', at);
  // Report a misspelt `path_glob` key. If it were ignored, the pattern would apply to every file.
  const misspelt = Object.keys(item).find((key) => !KEYS.includes(key) && RESEMBLES_GLOB_KEY.test(key));
  const fault = misspelt
    ? `\`${misspelt}\` is not known; the key is \`path_glob\``
    : [patternFault(pattern), ...globs.map(globFault)].find(Boolean);
  const shownMessage = typeof message === 'string' && shorten(squeeze(message), 500);
  const written = globsIn(json, property('path_glob')?.children?.[1]);
  return {
    kind,
    pattern,
    globs: written.map(({ text }) => text),
    written,
    at,
    ...(shownMessage && { message: shownMessage }),
    ...(fault && { fault }),
  };
}

const RESEMBLES_PATTERN_KIND = /^(?:forbid|require)/i;

function readJson(json: string): ParsedPattern[] {
  if (json.split(/[[{]/).length > LIMITS.recordPatterns * 5)
    return [faultyPattern(`the block has more than ${LIMITS.recordPatterns} patterns`)];
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { allowTrailingComma: true });
  const [error] = errors;
  if (error) return [faultyPattern(`the block is not valid JSON: ${jsonFault(error)}`, error)];
  return (root?.children ?? []).flatMap(({ children: [key, list] = [] }) => {
    const kind = KINDS.get(key?.value);
    if (!kind)
      return RESEMBLES_PATTERN_KIND.test(key?.value)
        ? faultyPattern(`\`${key?.value}\` is not a known key; use one of ${[...KINDS.keys()].join(', ')}`, key)
        : [];
    const items = list?.type === 'array' ? (list.children ?? []) : list && list.type !== 'null' ? [list] : [];
    return items.map((item) => readItem(json, kind, item));
  });
}

/**
 * Parses the JSON blocks of an Enforcement section. Returns the patterns, and each glob with its position in the file.
 */
export function readEnforcement(
  source: NormalizedSource,
  blocks: readonly Span[],
): { patterns: EnforcedPattern[]; globs: GlobInRecord[] } {
  const found = blocks.flatMap(({ start, end }) => {
    const text = source.text.slice(start, end);
    const opening = text.search(/^\s*\{/m);
    const patterns =
      opening < 0
        ? [faultyPattern('the block is not a JSON object')]
        : readJson(text.slice(opening, text.lastIndexOf('}') + 1 || undefined));
    const from = start + Math.max(0, opening);
    const spanOf = ({ offset, length }: JsonSpan): Span => ({ start: from + offset, end: from + offset + length });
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
