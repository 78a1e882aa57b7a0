import { type Document, parseDocument } from 'yaml';
import { LIMITS } from './limits.js';

function isTooDeep(text: string): boolean {
  let depth = 0;
  for (const [bracket] of text.matchAll(/[[\]{}]/g)) {
    depth = bracket === '[' || bracket === '{' ? depth + 1 : Math.max(0, depth - 1);
    if (depth > LIMITS.nesting) return true;
  }
  return new RegExp(`^ *(?:[-?] +){${LIMITS.nesting + 1}}`, 'm').test(text);
}

export type ParsedYaml = { document: Document; error?: undefined } | { document?: undefined; error: string };

/** `failsafe` keeps every value as text, so that `0012` stays a record's number and no date can throw. */
export function parseYaml(text: string, schema: 'core' | 'failsafe' = 'core'): ParsedYaml {
  if (isTooDeep(text)) return { error: `it nests more than ${LIMITS.nesting} levels deep` };
  // The library's check for repeated keys is quadratic, and so is its placing of many errors.
  const isShort = text.length < 5000;
  const document = parseDocument(text, { schema, uniqueKeys: isShort, prettyErrors: isShort, logLevel: 'silent' });
  const [error] = document.errors;
  return error ? { error: error.message.replace(/:?\n[\s\S]*/, '') } : { document };
}
