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

type ParsedYaml = { document: Document; error?: undefined } | { document?: undefined; error: string };

/**
 * Parses YAML. The `failsafe` schema keeps every value as a string, so `0012` keeps its zeros and an invalid date
 * cannot throw.
 */
export function parseYaml(text: string, schema: 'core' | 'failsafe' = 'core'): ParsedYaml {
  if (isTooDeep(text)) return { error: `it nests more than ${LIMITS.nesting} levels deep` };
  // The library takes quadratic time to check for duplicate keys and to locate many errors, so skip both on long text.
  const isShort = text.length < 5000;
  const document = parseDocument(text, { schema, uniqueKeys: isShort, prettyErrors: isShort, logLevel: 'silent' });
  const [error] = document.errors;
  return error ? { error: error.message.replace(/:?\n[\s\S]*/, '') } : { document };
}
