import type { Amendment, LogSet } from '../../log/model.js';
import type { RecordEdit } from '../file-change.js';
import type { HouseStyle } from '../style/house-style.js';
import { linkForAdrs } from './adrs-links.js';
import { addRelation, sideOf } from './side.js';

/** Whichever side does not say so yet. A proposal writes only its own. */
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
