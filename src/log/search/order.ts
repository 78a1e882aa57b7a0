import { listed } from '../../base/prose.js';
import type { Standing } from '../in-force.js';
import type { Hit, Ranking } from './ranking.js';

// What the command and the site both do with a ranking.

/** What is left of the score of a record that is not in force. */
const NOT_IN_FORCE = 0.9;
/** Records change places only within each group of so many, so the first results are the same under any limit. */
const GROUP = 10;

const hasEveryWord = ({ covered }: Hit): boolean => covered > 0.999;

/** By score. A retired record then follows what replaced it, and whatever is in force and has every word. */
export function inOrder<Found extends Hit>(
  hits: readonly Found[],
  standingOf: (hit: Found) => Standing,
  replaces: (newer: Found, older: Found) => boolean,
): Found[] {
  const isInForce = (hit: Found): boolean => standingOf(hit) === 'in-force';
  const worth = (hit: Found): number => hit.score * (isInForce(hit) ? 1 : NOT_IN_FORCE);
  const byWorth = hits.toSorted((a, b) => worth(b) - worth(a));
  const placeOf = (hit: Found, place: number): number => {
    if (standingOf(hit) !== 'retired') return place;
    const start = place - (place % GROUP);
    const goesFirst = (other: Found): boolean => replaces(other, hit) || (hasEveryWord(other) && isInForce(other));
    return Math.max(place, start + byWorth.slice(start, start + GROUP).findLastIndex(goesFirst) + 0.5);
  };
  return byWorth
    .map((hit, place) => ({ hit, place: placeOf(hit, place) }))
    .sort((a, b) => a.place - b.place)
    .map(({ hit }) => hit);
}

/** Says which words the records lack. Empty if they have all. */
export function lackWords({ unmatched, onlyRelated }: Pick<Ranking, 'unmatched' | 'onlyRelated'>): string {
  const quoted = (words: readonly string[]): string =>
    listed(
      words.map((word) => `"${word}"`),
      8,
    ).replace(/ and (?="[^"]*"$)/, ' or ');
  return [
    unmatched.length && `No record has ${quoted(unmatched)}.`,
    onlyRelated.length && `No record has ${quoted(onlyRelated)} itself, but some have a related or similar word.`,
  ]
    .filter(Boolean)
    .join(' ');
}
