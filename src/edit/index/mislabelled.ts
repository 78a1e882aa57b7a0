import { groupBy, only } from '../../base/collections.js';
import type { Document } from '../../formats/document.js';
import { type Inline, plainText } from '../../formats/inline.js';
import { titleKey } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import type { IndexRow } from '../../record/index-page.js';
import { numberIn } from '../../record/index-row.js';
import { splitTitle } from '../../record/title.js';

/** A row or list item that shows the id or title of the record `named`, but links to another record or to none. */
export interface Mislabelled {
  start: number;
  named: DecisionRecord;
}

/**
 * Finds the mislabelled rows of an index page. `listed` are the rows that link to records, and `records` are all that
 * the page may list. A row may still show the number that a record had before this edit (`formerNumberOf`).
 */
export function mislabelledRows(
  { passages }: Document,
  listed: readonly { row: IndexRow; record: DecisionRecord }[],
  records: readonly DecisionRecord[],
  formerNumberOf: (record: DecisionRecord) => number | null | undefined,
): Mislabelled[] {
  const [byNumber, byFormerNumber] = [groupBy(records, ({ number }) => number), groupBy(records, formerNumberOf)];
  const byTitle = groupBy(records, titleKey);
  const linked = new Map(listed.map(({ row, record }) => [row.parts[0]?.start, record]));
  const numberOf = (parts: readonly Inline[]): number | undefined => parts[0] && numberIn(plainText(parts[0]));
  // The first column may be just a row counter. Treat it as the id only if it matches in at least half of the rows.
  const agreeing = listed.filter(({ row, record }) => numberOf(row.parts) === record.number);
  const opensWithId = agreeing.length * 2 >= listed.length;

  return passages.flatMap(({ row, lead, listDepth, whole }): Mislabelled | [] => {
    if (row ? lead : !listDepth) return [];
    const parts = row ?? [whole];
    const record = linked.get(parts[0]?.start);
    const texts = parts.slice(0, 3).map(plainText);
    const numbers = [
      ...(opensWithId ? [numberOf(parts)] : []),
      ...parts.flatMap((part, order) => (part.links.length ? [numberIn(texts[order] ?? '')] : [])).slice(0, 1),
    ].filter((number) => number !== undefined && number !== record?.number);
    const titles = texts.map((words) => titleKey({ title: splitTitle(words).text }));
    const hasOwnTitle = record !== undefined && titles.includes(titleKey(record));
    const named = [
      ...numbers.map((number) => only(byNumber.get(number ?? null) ?? byFormerNumber.get(number))),
      ...(hasOwnTitle ? [] : titles.filter(Boolean).map((title) => only(byTitle.get(title)))),
    ].find(Boolean);
    return named ? { start: parts[0]?.start ?? 0, named } : [];
  });
}
