import { shorten } from '../base/prose.js';

const MOST_CHARS = 30_000;
const MOST_ITEMS = 50;
const LONGEST_TEXT = 12_000;

/**
 * Copies a JSON value, with each array cut to `items` and each string to `chars`. Dropped items are counted in
 * `omitted`, under the dotted path `at`.
 */
function truncate(value: unknown, items: number, chars: number, at: string, omitted: Record<string, number>): unknown {
  if (typeof value === 'string') return shorten(value, chars);
  if (Array.isArray(value)) {
    if (value.length > items) omitted[at] = (omitted[at] ?? 0) + value.length - items;
    return value.slice(0, items).map((item) => truncate(item, items, chars, at, omitted));
  }
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, truncate(item, items, chars, at ? `${at}.${key}` : key, omitted)]),
  );
}

/**
 * Shortens the arrays and strings of a result until it is small enough for an agent's context. The result's `omitted`
 * field counts the items that were dropped from each array.
 */
export function bounded(result: object, items = MOST_ITEMS, chars = LONGEST_TEXT): Record<string, unknown> {
  const omitted: Record<string, number> = { ...(result as { omitted?: object }).omitted };
  const kept = truncate(result, items, chars, '', omitted) as Record<string, unknown>;
  const cut = Object.keys(omitted).length ? { ...kept, omitted } : kept;
  if (!items || JSON.stringify(cut).length <= MOST_CHARS) return cut;
  return bounded(result, Math.floor(items * 0.7), Math.max(300, Math.floor(chars * 0.7)));
}
