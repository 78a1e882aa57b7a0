export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Collapses each run of white space to one space, and trims the ends. */
export function squeeze(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…` : text;
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Writes `word` in the letter case of `model`. */
export function inCaseOf(model: string, word: string): string {
  if (/\p{Lu}{3}/u.test(model) && !/\p{Ll}/u.test(model)) return word.toUpperCase();
  return /^\P{L}*\p{Ll}/u.test(model) ? word : capitalize(word);
}

/** Joins items as "a, b and c". Items after the first `most` are replaced by a count, as in "and 2 more". */
export function listed(items: readonly string[], most = 4): string {
  const shown = items.length > most ? [...items.slice(0, most), `${items.length - most} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

/** Joins the items with `end` after each one, including the last. */
export function terminated(items: readonly string[], end = '\n'): string {
  return items.map((item) => item + end).join('');
}
