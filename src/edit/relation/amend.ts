import type { Amendment, LogSet } from '../../log/model.js';
import type { RecordEdit } from '../file-change.js';
import type { HouseStyle } from '../style/house-style.js';
import { linkForAdrs } from './adrs-links.js';
import { addRelation, sideOf } from './side.js';

/**
 * Writes the amendment into each of the two records that does not state it yet. If it is not in effect (the newer
 * record is only proposed), the older record is left unchanged.
 */
export function amend(
  style: HouseStyle,
  logs: LogSet,
  { older, newer }: Pick<Amendment, 'older' | 'newer'>,
  isInEffect = true,
): RecordEdit[] {
  const claims = logs.amendments.find((pair) => pair.older === older && pair.newer === newer)?.claims ?? [];
  return (isInEffect ? (['amends', 'amended by'] as const) : (['amends'] as const))
    .map((direction) => sideOf({ older, newer, partial: false }, direction))
    .filter(({ record }) => !claims.some(({ author }) => author === record))
    .flatMap((side) => [addRelation(style, logs, side), ...linkForAdrs(style, side)]);
}
