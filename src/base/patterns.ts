export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Builds one alternation from a comma-separated vocabulary. */
export function anyOf(vocabulary: string): string {
  const phrases = vocabulary.split(/,\s+/).map((phrase) => phrase.trim());
  return `(?:${phrases.sort((a, b) => b.length - a.length).join('|')})`;
}

/** Whether the text has any of these characters. On long text, that is several times faster than a pattern. */
export function hasAnyOf(text: string, characters: string): boolean {
  for (let at = 0; at < characters.length; at++) if (text.includes(characters.charAt(at))) return true;
  return false;
}

/** As `includes`, for a phrase that is seldom there. V8 looks for up to six characters many times faster than for more. */
export function hasPhrase(text: string, phrase: string, rareAt = 0): boolean {
  return text.includes(phrase.slice(rareAt, rareAt + 6)) && text.includes(phrase);
}

/** As `matchAll`, which copies its pattern for each text. This one must be global, and match no empty text. */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let found = pattern.exec(text); found; found = pattern.exec(text)) matches.push(found);
  return matches;
}

/** The pattern must be sticky or global. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
