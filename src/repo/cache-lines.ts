import { memoize } from '../base/collections.js';
import { jsonEscape } from '../base/escape.js';

// A cache file has one JSON value per line, so that it never has to be in memory as one string. A line has keys, their
// facts, and a list of the distinct values of the `shared` properties. The facts refer to those values by index.

const PER_LINE = 100;

export function pack<Facts>(
  keys: readonly string[],
  factsOf: (key: string) => Facts,
  shared: readonly (keyof Facts)[],
): Buffer[] {
  const lines: Buffer[] = [];
  for (let from = 0; from < keys.length; from += PER_LINE) {
    const some = keys.slice(from, from + PER_LINE);
    const values: unknown[] = [];
    const placeOf = memoize((json: string) => values.push(JSON.parse(json)) - 1);
    const packed = some.map(factsOf).map((facts) => {
      const places = shared
        .filter((name) => facts[name] !== undefined)
        .map((name) => [name, placeOf(JSON.stringify(facts[name]))]);
      return places.length ? Object.assign({}, facts, Object.fromEntries(places)) : facts;
    });
    // Escape all non-ASCII characters, so that the line loads as a string with one byte per character.
    lines.push(
      Buffer.from(`${JSON.stringify([some, packed, values]).replace(/[\u0080-\uffff]/g, jsonEscape)}\n`, 'latin1'),
    );
  }
  return lines;
}

export function* unpack<Facts>(
  body: Buffer = Buffer.alloc(0),
  shared: readonly (keyof Facts)[] = [],
): Generator<[keys: string[], facts: Facts[]]> {
  for (let start = 0, end = body.indexOf(10); end > 0; start = end + 1, end = body.indexOf(10, start)) {
    const [keys, packed, values] = JSON.parse(body.toString('latin1', start, end));
    for (const name of shared)
      for (const facts of packed) if (facts[name] !== undefined) facts[name] = values[facts[name]];
    yield [keys, packed];
  }
}
