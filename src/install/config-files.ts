import { applyEdits, modify } from 'jsonc-parser';
import { parse } from 'smol-toml';
import { causeOf, UserError } from '../base/errors.js';
import { squeeze } from '../base/prose.js';
import { newlineOf } from '../base/spans.js';
import { parseConfigText } from '../repo/config/load.js';
import { dependsOnBlockError, markedBlock, replaceBlocks } from './blocks.js';
import { tomlLines } from './our-lines.js';

// Reads and edits the JSON and TOML configs of other programs. An edit keeps all other bytes of the file unchanged.

const JSONC_EXTENSION = /\.jsonc$/;

export function parseManagerConfig(text: string, file: string): unknown {
  if (!file.endsWith('.toml')) return parseConfigText(text, file.replace(JSONC_EXTENSION, '.json'));
  try {
    return parse(text.replace(/^\ufeff/, ''));
  } catch (error) {
    throw new UserError(`${file} is not valid TOML: ${causeOf(error).split('\n')[0]}`);
  }
}

/** Sets the value at `path` in a JSON text, in the file's own indentation. A `value` of undefined removes the key. */
export function withJsonValue(text: string, path: string[], value: unknown): string {
  const indent = /^[ \t]+/m.exec(text)?.[0];
  const formattingOptions = { insertSpaces: indent?.[0] !== '\t', tabSize: indent?.length ?? 2, eol: newlineOf(text) };
  return applyEdits(text, modify(text, path, value, indent ? { formattingOptions } : {}));
}

/**
 * Adds a marked block to a TOML text. Tables go at the end. Top-level keys go at the start, because below a table
 * header they would belong to that table.
 */
export function withTomlBlock(text: string, value: object): string {
  const lines = tomlLines(value);
  const newline = newlineOf(text);
  const block = markedBlock(lines, '', newline);
  const edited = lines[0]?.startsWith('[') ? text + (/[^\n]$/.test(text) ? newline : '') + block : block + text;
  try {
    parse(edited);
  } catch {
    throw new UserError('it would no longer be valid TOML', `add this by hand: ${squeeze(lines.join(' '))}`);
  }
  return edited;
}

/** A TOML line that belongs to our table above it: a key, or the header of a sub-table such as `[[repos.hooks]]`. */
const CONTINUES_OUR_TABLE = /^[^[]|^\[+\s*repos\.|adr-guard\.sh["']\./;

/**
 * Removes our blocks from a TOML text. Throws if the user added a key or a hook below one of our tables, because it
 * would then become part of the previous table.
 */
export function withoutTomlBlocks(text: string): string {
  return replaceBlocks(text, (lines, next) => {
    if (lines.some((line) => /^\s*\[/.test(line)) && CONTINUES_OUR_TABLE.test(next.trim()))
      throw dependsOnBlockError(next);
    return '';
  });
}
