const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Shows control and direction-changing characters as escapes, so that a record cannot drive the terminal. */
export function printable(text: string): string {
  return text.replace(CONTROL, (char) => (char === '\t' ? ' ' : `\\u{${char.charCodeAt(0).toString(16)}}`));
}

/** JSON that is safe to print: `JSON.stringify` leaves the upper control characters as they are. */
export function toJson(value: unknown): string {
  const asEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, asEscape)}\n`;
}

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

/** Double quotes where they are safe, since cmd.exe knows no others. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./:=@+-]+$/u.test(text)) return text;
  return /^[\p{L}\p{M}\p{N} _./:=@+,()&'-]+$/u.test(text) ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Builds one alternation from a comma-separated vocabulary. */
export function anyOf(vocabulary: string): string {
  const phrases = vocabulary.split(/,\s+/).map((phrase) => phrase.trim());
  return `(?:${phrases.sort((a, b) => b.length - a.length).join('|')})`;
}

export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

function editDistance(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, index) => index);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < b.length; j++) {
      next.push(Math.min((row[j + 1] ?? 0) + 1, (next[j] ?? 0) + 1, (row[j] ?? 0) + (a[i] === b[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

/** The candidate that a mistyped word most likely meant. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 100);
  const distances = candidates.map((candidate) =>
    typed.length > 2 && candidate.toLowerCase().startsWith(typed) ? 0 : editDistance(typed, candidate.toLowerCase()),
  );
  return candidates[distances.indexOf(Math.min(...distances))];
}

/** FNV-1a over lower-case letters and digits only, so that wrapping, punctuation and markup do not count. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const isAscii = (code >= 97 && code <= 122) || (code >= 48 && code <= 57);
    if (isAscii || (code >= 0xc0 && (code < 0x2000 || code > 0x206f))) hash = Math.imul(hash ^ code, 0x01000193);
  }
  return hash >>> 0;
}
