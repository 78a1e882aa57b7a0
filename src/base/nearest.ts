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

/** Returns the candidate that the user most likely meant by a mistyped word. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 100);
  const distances = candidates.map((candidate) =>
    typed.length > 2 && candidate.toLowerCase().startsWith(typed) ? 0 : editDistance(typed, candidate.toLowerCase()),
  );
  return candidates[distances.indexOf(Math.min(...distances))];
}

/** True if the word is within two edits of one of the candidates (fewer for a short candidate). */
export function isTypoOf(word: string, candidates: readonly string[]): boolean {
  const typed = word.slice(0, 100);
  return candidates.some((candidate) => editDistance(typed, candidate) <= Math.min(2, candidate.length / 3));
}
