export function escapeRegExp(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

/** Builds one alternation from a comma-separated vocabulary. */
export function anyOf(vocabulary: string): string {
  const phrases = vocabulary.split(/,\s+/).map((phrase) => phrase.trim());
  return `(?:${phrases.sort((a, b) => b.length - a.length).join('|')})`;
}
