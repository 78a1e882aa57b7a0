import { applySplices, type Splice } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import type { DecisionLog } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import { readTitle, splitTitle } from '../../record/title.js';
import { digitsLike, OWN_NUMBER } from '../style/own-fields.js';

/** Whether a field of this label gives a record of the log its own number. */
export function holdsOwnNumber(label: string, log?: DecisionLog): boolean {
  return OWN_NUMBER.test(label) || label.replace(/ (?:id|number|no)$/, '') === log?.proposals?.series;
}

/** Gives the record's heading this number. Fields such as `id:` that hold one of `stale` follow it. */
export function withOwnNumber(
  text: string,
  format: Format,
  number: number,
  stale: readonly number[],
  log?: DecisionLog,
): string {
  const document = parseDocument(text, format);
  const title = readTitle(document);
  // In "404: pages for tenants", and in an ADR's "PEP 8: adopt it", the number is the author's.
  const id = title?.id?.series && log && title.id.series !== log.proposals?.series ? undefined : title?.id;
  const isOwnId = id !== undefined && ((id.firm && !id.series) || stale.includes(Number(id.digits)));
  const splices = document.passages.flatMap((passage): Splice[] => {
    const { label = '', section, value, kind } = passage;
    const isTitle = isOwnId && passage === title?.passage;
    if (passage === title?.passage && title.id?.series && !isOwnId) return [];
    // In "5 Retry limits" the number may be the record's, and in "<5ms or bust" it is not.
    const isOtherTitle =
      (kind === 'title' || (label === 'title' && !section.name)) &&
      (splitTitle(value.text.trim().slice(0, 200), log?.proposals !== undefined).id !== undefined ||
        /^\s*\d+(?: |$)/.test(value.text));
    if (!isTitle && !isOtherTitle && (section.name || !holdsOwnNumber(label, log))) return [];
    const wanted = isTitle ? [Number(id?.digits)] : stale;
    const numbers = [...value.text.slice(0, 60).matchAll(/\d+/g)].slice(0, isTitle || !isOtherTitle ? undefined : 1);
    const found = numbers.find(([digits]) => wanted.includes(Number(digits)));
    if (!found) return [];
    const start = value.start + found.index;
    return [{ start, end: start + found[0].length, text: digitsLike(found[0], number) }];
  });
  return applySplices(text, splices);
}
