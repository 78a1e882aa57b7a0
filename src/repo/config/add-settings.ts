import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { isSeq, stringify } from 'yaml';
import { catchUserError, UserError } from '../../base/errors.js';
import { applySplices, insertAt, lineAt, newlineOf } from '../../base/spans.js';
import { parseYaml } from '../../base/yaml.js';
import { parseConfigText } from './load.js';
import { PACKAGE_KEY } from './places.js';

// Adds settings to a config file. It only inserts text, so the existing formatting and comments are unchanged.

type ConfigObject = Record<string, unknown> & { overrides?: readonly object[] };

/** Formats a value as indented JSON. A list of strings stays on one line, as people usually write it. */
function jsonOf(value: unknown, indent: string, step: string, newline: string): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value) && value.every((item) => typeof item === 'string'))
    return `[${value.map((item) => JSON.stringify(item)).join(', ')}]`;
  const [opening, closing] = Array.isArray(value) ? '[]' : '{}';
  const members = membersOf(value, indent + step, step, newline).map((member) => indent + step + member);
  return [opening, members.join(`,${newline}`), indent + closing].join(newline);
}

function membersOf(value: object, indent: string, step: string, newline: string): string[] {
  return Object.entries(value).map(
    ([key, member]) => (Array.isArray(value) ? '' : `${JSON.stringify(key)}: `) + jsonOf(member, indent, step, newline),
  );
}

const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(lineAt(text, offset).start))?.[0] ?? '';

/** Adds members to a JSON object or array, after its last member and after any comment that follows that member. */
function withMembers(text: string, parent: Node, added: object): string {
  const newline = newlineOf(text);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const [outer, closing] = [indentAt(text, parent.offset), parent.offset + parent.length - 1];
  const last = parent.children?.at(-1);
  const end = last ? last.offset + last.length : parent.offset + 1;
  const isOnOwnLine = last !== undefined && lineAt(text, last.offset).start > parent.offset;
  const indent = isOnOwnLine ? indentAt(text, last.offset) : outer + step;
  const members = membersOf(added, indent, step, newline).map((member) => newline + indent + member);
  if (!members.length) return text;
  const rest = text.slice(end, closing);
  const hasComma = rest.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, '').includes(',');
  const lines = members.join(',') + (hasComma ? ',' : '') + (/\n\s*$/.test(rest) ? '' : newline + outer);
  const comma = last && !hasComma ? ',' : '';
  const at = end + rest.trimEnd().length;
  return applySplices(text, at === end ? [insertAt(end, comma + lines)] : [insertAt(end, comma), insertAt(at, lines)]);
}

function addedToJson(text: string, root: string[], { overrides, ...others }: ConfigObject): string {
  const nodeAt = (json: string, ...keys: string[]): Node | undefined => {
    const tree = parseTree(json, [], { allowTrailingComma: true });
    return tree && findNodeAtLocation(tree, [...root, ...keys]);
  };
  const list = overrides && nodeAt(text, 'overrides');
  const extended = list ? withMembers(text, list, overrides) : text;
  const config = nodeAt(extended);
  return config ? withMembers(extended, config, list || !overrides ? others : { ...others, overrides }) : text;
}

function addedToYaml(text: string, { overrides, ...others }: ConfigObject): string {
  const withLines = (yaml: string, at: number, value: object, indent = ''): string => {
    if (!Object.keys(value).length) return yaml;
    const lines = stringify(value, { lineWidth: 0, aliasDuplicateObjects: false }).replace(/^(?=.)/gm, indent);
    const gap = at > 0 && yaml[at - 1] !== '\n' ? '\n' : '';
    return applySplices(yaml, [insertAt(at, (gap + lines).replaceAll('\n', newlineOf(yaml)))]);
  };
  const list = overrides && parseYaml(text).document?.get('overrides', true);
  const [start, end] = (isSeq(list) && list.range) || [];
  const extended = overrides && start && end ? withLines(text, end, overrides, indentAt(text, start)) : text;
  const at = /^\.\.\.\s*$/m.exec(extended)?.index ?? extended.length;
  return withLines(extended, at, end || !overrides ? others : { ...others, overrides });
}

/** Parses the file and returns adr-guard's config. In package.json, that is the value of the "adr-guard" key. */
function configIn(text: string, file: string): ConfigObject {
  const value = parseConfigText(text, file) as ConfigObject;
  return file === 'package.json' ? (value[PACKAGE_KEY] as ConfigObject) : value;
}

/**
 * Returns the config text with the settings added. The config must not have these keys yet, except `overrides`, which
 * is appended to.
 */
export function withSettings(text: string, file: string, added: ConfigObject): string {
  const root = file === 'package.json' ? [PACKAGE_KEY] : [];
  const edited = file.endsWith('.json') ? addedToJson(text, root, added) : addedToYaml(text, added);
  const before = configIn(text, file);
  const overrides = added.overrides && [...(before.overrides ?? []), ...added.overrides];
  const expected = { ...before, ...added, ...(overrides && { overrides }) };
  if (JSON.stringify(catchUserError(() => configIn(edited, file))) === JSON.stringify(expected)) return edited;
  throw new UserError(
    'it is written in a form to which settings cannot be added automatically',
    `add these by hand: ${JSON.stringify(added)}`,
  );
}
