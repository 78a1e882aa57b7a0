import { applySplices, type Splice } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { NUMBER_LABEL_SUFFIX } from '../../languages/en/edit-words.js';
import { OWN_NUMBER_LABEL } from '../../languages/en/template-words.js';
import type { DecisionLog } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import { readTitle, splitTitle } from '../../record/title.js';
import { digitsLike } from '../style/digits.js';

/** True if a field with this label contains the record's own number. */
export function isOwnNumberLabel(label: string, log?: DecisionLog): boolean {
  return OWN_NUMBER_LABEL.test(label) || label.replace(NUMBER_LABEL_SUFFIX, '') === log?.proposals?.series;
}

/** Writes `number` into the record's heading, and into fields such as `id:` that contain one of the `stale` numbers. */
export function withOwnNumber(
  text: string,
  format: Format,
  number: number,
  stale: readonly number[],
  log?: DecisionLog,
): string {
  const document = parseDocument(text, format);
  const title = readTitle(document);
  // The number is part of the title, and not the record's id, in "404: pages for tenants" or an ADR's "PEP 8: adopt
  // it".
  const id = title?.id?.series && log && title.id.series !== log.proposals?.series ? undefined : title?.id;
  const isOwnId = id !== undefined && ((id.firm && !id.series) || stale.includes(Number(id.digits)));
  const splices = document.passages.flatMap((passage): Splice[] => {
    const { label = '', section, value, kind } = passage;
    const isTitle = isOwnId && passage === title?.passage;
    if (passage === title?.passage && title.id?.series && !isOwnId) return [];
    // The leading number may be the record's in "5 Retry limits", but not in "<5ms or bust".
    const isOtherTitle =
      (kind === 'title' || (label === 'title' && !section.name)) &&
      (splitTitle(value.text.trim().slice(0, 200), log?.proposals !== undefined).id !== undefined ||
        /^\s*\d+(?: |$)/.test(value.text));
    if (!isTitle && !isOtherTitle && (section.name || !isOwnNumberLabel(label, log))) return [];
    const wanted = isTitle ? [Number(id?.digits)] : stale;
    const numbers = [...value.text.slice(0, 60).matchAll(/\d+/g)].slice(0, isTitle || !isOtherTitle ? undefined : 1);
    const found = numbers.find(([digits]) => wanted.includes(Number(digits)));
    if (!found) return [];
    const start = value.start + found.index;
    return [{ start, end: start + found[0].length, text: digitsLike(found[0], number) }];
  });
  return applySplices(text, splices);
}
