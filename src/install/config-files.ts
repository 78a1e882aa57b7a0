import { applyEdits, modify } from 'jsonc-parser';
import { parse } from 'smol-toml';
import { causeOf, UserError } from '../base/errors.js';
import { squeeze } from '../base/prose.js';
import { newlineOf } from '../base/spans.js';
import { parseConfigText } from '../repo/config/load.js';
import { dependsOnBlock, marked, replaceBlocks } from './blocks.js';
import { tomlLines } from './our-lines.js';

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
  const lines = tomlLines(value);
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

/** A key, or a further hook, below a table of ours would pass to the table above it. */
export function withoutTomlBlocks(text: string): string {
  return replaceBlocks(text, (lines, next) => {
    if (lines.some((line) => /^\s*\[/.test(line)) && /^[^[]|^\[+\s*repos\.|adr-guard\.sh["']\./.test(next.trim()))
      throw dependsOnBlock(next);
    return '';
  });
}
