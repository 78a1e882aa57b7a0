import { groupBy, only } from '../../base/collections.js';
import type { Document } from '../../formats/document.js';
import { type Inline, plainText } from '../../formats/inline.js';
import { titleKey } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import type { IndexRow } from '../../record/index-page.js';
import { numberIn } from '../../record/index-row.js';
import { splitTitle } from '../../record/title.js';

/** A row or list item that gives the id or the title of one record, and links to another or to none. */
export interface Mislabelled {
  start: number;
  named: DecisionRecord;
}

/** `listed` are the rows whose links lead to records, and `records` all that the page may list. A row may still have the number that this edit takes from one. */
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
  // A first column may only count the rows.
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
