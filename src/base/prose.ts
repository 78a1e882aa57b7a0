export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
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
