export function addTo<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) addTo(groups, keyOf(value), value);
  return groups;
}

export function tally<Value>(values: Iterable<Value>): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** Returns the items of `own` that are not in `other`. Duplicates count: [a, a] without [a] is [a]. */
export function onlyIn(
  own: readonly string[],
  other: readonly string[],
  keyOf = (text: string): string => text,
): string[] {
  const left = tally(other.map(keyOf));
  return own.filter((text) => {
    const count = left.get(keyOf(text)) ?? 0;
    left.set(keyOf(text), count - 1);
    return count <= 0;
  });
}

/** Returns the most frequent value. On a tie, returns the one that was seen first. */
export function mostCommon<Value>(values: Iterable<Value>): Value | undefined {
  let best: [Value, number] | undefined;
  for (const entry of tally(values)) if (!best || entry[1] > best[1]) best = entry;
  return best?.[0];
}

export function unique<Value>(values: Iterable<Value>): Value[] {
  return [...new Set(values)];
}

/** Returns the value if there is exactly one, or else undefined. */
export function only<Value>(values: readonly Value[] | undefined): Value | undefined {
  return values?.length === 1 ? values[0] : undefined;
}

/** Compares by UTF-16 code units, so that the order is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a > b ? 1 : a < b ? -1 : 0;
}

export function once<Value>(compute: () => Value): () => Value {
  let result: { value: Value } | undefined;
  return () => {
    result ??= { value: compute() };
    return result.value;
  };
}

export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) {
      value = compute(key);
      known.set(key, value);
    }
    return value as Value;
  };
}

const MAX_CACHE_SIZE = 2000;

/**
 * Memoizes a function of strings that many records share, such as headings. The cache is cleared when it is full,
 * because a key that is a substring keeps the whole text of its file in memory.
 */
export function memoizeBounded<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined) {
      if (known.size >= MAX_CACHE_SIZE) known.clear();
      value = compute(key);
      known.set(key, value);
    }
    return value;
  };
}

/** Binary search: counts the values at the start of a sorted array that pass the test. */
export function countWhile<Value>(sorted: readonly Value[], precedes: (value: Value) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (precedes(sorted[middle] as Value)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Removes duplicates by key, and keeps the first value with each key. */
export function uniqueBy<Value>(values: Iterable<Value>, keyOf: (value: Value) => unknown): Value[] {
  const seen = new Set<unknown>();
  return [...values].filter((value) => seen.size < seen.add(keyOf(value)).size);
}
