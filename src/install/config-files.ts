import { applyEdits, modify } from 'jsonc-parser';
import { parse, stringify } from 'smol-toml';
import { causeOf, UserError } from '../base/errors.js';
import { squeeze } from '../base/prose.js';
import { newlineOf } from '../base/spans.js';
import { parseConfigText } from '../repo/config/load.js';
import { marked } from './blocks.js';

// The configs of other programs. An edit leaves every other byte.

export function parseManagerConfig(text: string, file: string): unknown {
  if (!file.endsWith('.toml')) return parseConfigText(text, file.replace(/\.jsonc$/, '.json'));
  try {
    return parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    throw new UserError(`${file} is not valid TOML: ${causeOf(error).split('\n')[0]}`);
  }
}

/** Undefined takes the key out. */
export function withJsonValue(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+/m.exec(text)?.[0];
  const formattingOptions = { insertSpaces: indent?.[0] !== '\t', tabSize: indent?.length ?? 2, eol: newlineOf(text) };
  return applyEdits(text, modify(text, path, value, indent ? { formattingOptions } : {}));
}

/** Adds marked lines: tables at the end, and plain keys at the top, where no table takes them. */
export function withTomlBlock(text: string, value: object): string {
  const lines = stringify(value).split('\n').filter(Boolean);
  const newline = newlineOf(text);
  const block = marked(lines, '', newline);
  const edited = lines[0]?.startsWith('[') ? text + (/[^\n]$/.test(text) ? newline : '') + block : block + text;
  try {
    parse(edited);
  } catch {
    throw new UserError('it would no longer be valid TOML', `add this by hand: ${squeeze(lines.join(' '))}`);
  }
  return edited;
}
