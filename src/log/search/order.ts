import { listed } from '../../base/prose.js';
import type { RecordStanding } from '../in-force.js';
import type { Hit, Ranking } from './ranking.js';

// Orders and describes search results. The search command and the site's search share this code.

/** The factor applied to the score of a record that is not in force. */
const NOT_IN_FORCE = 0.9;
/**
 * A retired record is moved down only within its group of this many results, so the first results do not depend on the
 * limit.
 */
const GROUP = 10;

const hasEveryWord = ({ covered }: Hit): boolean => covered > 0.999;

/**
 * Sorts the hits by score. Then moves each retired record below its successors, and below any record in force that has
 * every query word.
 */
export function inOrder<Found extends Hit>(
  hits: readonly Found[],
  standingOf: (hit: Found) => RecordStanding,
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

/** Matches the "and" before the last item in a list of quoted words. */
const LAST_AND = / and (?="[^"]*"$)/;

/** Returns a message that names the query words which no record has, or '' if all were found. */
export function describeMissingWords({ unmatched, onlyRelated }: Pick<Ranking, 'unmatched' | 'onlyRelated'>): string {
  const quoted = (words: readonly string[]): string =>
    listed(
      words.map((word) => `"${word}"`),
      8,
    ).replace(LAST_AND, ' or ');
  return [
    unmatched.length && `No record has ${quoted(unmatched)}.`,
    onlyRelated.length && `No record has ${quoted(onlyRelated)} itself, but some have a related or similar word.`,
  ]
    .filter(Boolean)
    .join(' ');
}
