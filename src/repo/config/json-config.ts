import { type ParseError, parse } from 'jsonc-parser';
import { UserError } from '../../base/errors.js';
import { jsonFault } from '../../base/json-fault.js';
import { LIMITS } from '../../base/limits.js';
import { NormalizedSource } from '../../formats/source.js';

/** Parses JSON that may have comments and trailing commas. A syntax error is reported with its line and column. */
export function parseLooseJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true });
  } catch {
    throw new UserError(`${file} nests more than ${LIMITS.nesting} levels deep`);
  }
  const [error] = errors;
  if (!error) return value;
  const { line, column } = new NormalizedSource(text).locate(error.offset);
  const cause = /[“”‘’]/.test(text.charAt(error.offset))
    ? 'typographic quotes, where JSON needs straight ones'
    : jsonFault(error);
  throw new UserError(`${file}:${line}:${column} is not valid JSON: ${cause}`);
}
