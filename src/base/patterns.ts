export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Turns a list such as "a, b c" into the pattern `(?:b c|a)`, with the longest phrase first. */
export function anyOf(vocabulary: string): string {
  const phrases = vocabulary.split(/,\s+/).map((phrase) => phrase.trim());
  return `(?:${phrases.sort((a, b) => b.length - a.length).join('|')})`;
}

/** True if the text contains any of these characters. On long text this is several times faster than a RegExp. */
export function hasAnyOf(text: string, characters: string): boolean {
  for (let at = 0; at < characters.length; at++) if (text.includes(characters.charAt(at))) return true;
  return false;
}

/**
 * A faster `includes` for a phrase that is usually absent. V8 finds up to six characters many times faster than more,
 * so this first looks for the six characters of the phrase that start at `rareAt`.
 */
export function hasPhrase(text: string, phrase: string, rareAt = 0): boolean {
  return text.includes(phrase.slice(rareAt, rareAt + 6)) && text.includes(phrase);
}

/**
 * Like `matchAll`, but without the cost of copying the pattern. The pattern must be global and must never match an
 * empty string.
 */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) matches.push(found);
  return matches;
}

/** Runs the pattern from the offset `at`. The pattern must be sticky or global. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
