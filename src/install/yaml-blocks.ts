import { isCollection, isMap, isNode, isScalar } from 'yaml';
import { UserError } from '../base/errors.js';
import { squeeze } from '../base/prose.js';
import { applySplices, insertAt, lineAt, newlineOf } from '../base/spans.js';
import { parseYaml } from '../base/yaml.js';
import { dependsOnBlockError, markedBlock, replaceBlocks } from './blocks.js';

function nested(keys: readonly string[], lines: readonly string[]): string[] {
  return keys.reduceRight((inner, key) => [`${key}:`, ...inner.map((line) => `  ${line}`)], [...lines]);
}

/**
 * Adds a marked block under the nested `keys`, and creates the keys that are missing. It inserts text and does not
 * serialise the YAML again, so all other bytes of the file stay unchanged.
 */
export function withYamlBlock(text: string, keys: readonly string[], lines: readonly string[]): string {
  const { document, error } = parseYaml(text);
  if (!document) throw new UserError(`it is not valid YAML: ${error}`);
  const newline = newlineOf(text);
  const append = (at: number, indent: string, missing: readonly string[]): string => {
    const gap = at === text.length && text && !text.endsWith('\n') ? newline : '';
    const block = markedBlock(nested(missing, lines), indent, newline);
    const edited = applySplices(text, [insertAt(at, gap + block)]);
    if (parseYaml(edited).document) return edited;
    throw new UserError('it would no longer be valid YAML', `add this by hand: ${squeeze(block)}`);
  };

  let node: unknown = document.contents;
  let place = { at: /^\.\.\.\s*$/m.exec(text)?.index ?? text.length, indent: '' };
  for (const [depth, key] of keys.entries()) {
    const pair = isMap(node) ? node.items.find((item) => isScalar(item.key) && item.key.value === key) : undefined;
    const merged = isMap(node) && node.has('<<') ? [node.toJS(document)['<<']].flat() : [];
    if (!pair && merged.some((source) => source?.[key] !== undefined))
      throw new UserError(
        `its \`${key}\` comes from a YAML merge key (<<), and adding the key again would override it`,
        `write it out under ${keys.slice(0, depth).join('.') || 'the top level'}`,
      );
    if (!pair || !isNode(pair.key)) return append(place.at, place.indent, keys.slice(depth));
    node = pair.value;
    const keyStart = pair.key.range?.[0] ?? 0;
    const keyLine = lineAt(text, keyStart);
    const isBlock = isCollection(node) && !node.flow;
    if (!isBlock && !(isScalar(node) && node.source === '')) {
      throw new UserError(
        `its \`${key}\` is not written as an indented block`,
        `write it as one, or add this under ${keys.join('.')} by hand: ${lines.map((line) => line.trim()).join(' ')}`,
      );
    }
    const start = (isCollection(node) && node.range?.[0]) || 0;
    const indent = isBlock ? start - lineAt(text, start).start : keyStart - keyLine.start + 2;
    place = { at: Math.min(text.length, keyLine.end + newline.length), indent: ' '.repeat(indent) };
  }
  return append(place.at, place.indent, []);
}

/**
 * The nesting depth of a line. A list's `-` counts as indentation, because a list may have the same indent as its key.
 */
const depthOf = (line: string): number => /^[ \t]*-?/.exec(line)?.[0].length ?? 0;

/** Removes our blocks from a YAML text. A parent key in a block is kept if the user has added lines under it. */
export function withoutYamlBlocks(text: string): string {
  return replaceBlocks(text, (lines, next) => {
    let depth = depthOf(next);
    const parents: string[] = [];
    for (const line of lines.toReversed()) {
      if (!/^\s*[^\s#]/.test(line) || depthOf(line) >= depth) continue;
      if (line.includes('adr-guard')) throw dependsOnBlockError(next);
      depth = depthOf(line);
      parents.unshift(line);
    }
    return parents.join('');
  });
}
