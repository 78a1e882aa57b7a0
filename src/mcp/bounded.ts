import { shorten } from '../base/prose.js';

const MOST_CHARS = 30_000;
const MOST_ITEMS = 50;
const LONGEST_TEXT = 12_000;

function cutTo(value: unknown, items: number, chars: number, at: string, omitted: Record<string, number>): unknown {
  if (typeof value === 'string') return shorten(value, chars);
  if (Array.isArray(value)) {
    if (value.length > items) omitted[at] = (omitted[at] ?? 0) + value.length - items;
    return value.slice(0, items).map((item) => cutTo(item, items, chars, at, omitted));
  }
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, cutTo(item, items, chars, at ? `${at}.${key}` : key, omitted)]),
  );
}

/** Cuts lists and texts until the result is small enough for an agent's context. `omitted` counts what each list lost. */
export function bounded(result: object, items = MOST_ITEMS, chars = LONGEST_TEXT): Record<string, unknown> {
  const omitted: Record<string, number> = { ...(result as { omitted?: object }).omitted };
  const kept = cutTo(result, items, chars, '', omitted) as Record<string, unknown>;
  const cut = Object.keys(omitted).length ? { ...kept, omitted } : kept;
  if (!items || JSON.stringify(cut).length <= MOST_CHARS) return cut;
  return bounded(result, Math.floor(items * 0.7), Math.max(300, Math.floor(chars * 0.7)));
}
