import { printable } from '../../base/escape.js';
import { plural, squeeze } from '../../base/prose.js';
import type { SearchAnswer } from '../../engine/ask/search.js';
import { markMatches } from '../../log/search/excerpt.js';
import { describeMissingWords } from '../../log/search/order.js';
import type { TextPage } from './page.js';

export function searchText(answer: SearchAnswer, page: TextPage): string {
  const { results, matches, records, headlineAt, query } = answer;
  const { paint } = page;
  const lack = printable(describeMissingWords(answer));
  if (lack) page.line(0, paint('yellow', lack));
  if (results.length) page.gap();
  for (const result of results) {
    page.line(0, page.name(result), 2);
    for (const record of result.current.flatMap((path) => (path !== result.path && headlineAt(path)) || []).slice(0, 5))
      page.line(2, `${paint('green', 'in force now:')} ${page.name(record)}`, 2);
    page.path(2, `${result.path}:${result.line}`, printable(result.section ?? ''));
    if (result.excerpt)
      page.line(
        2,
        markMatches(printable(result.excerpt), query, (word) => paint('bold', word)),
      );
    if (result.advice) page.line(2, `${paint('yellow', 'advice:')} ${printable(squeeze(result.advice.text))}`, 2);
    page.gap();
  }
  const count =
    matches > results.length
      ? `The best ${results.length} of ${matches} records (--limit shows more)`
      : plural(matches, 'record');
  const none = query.length
    ? `Nothing was found in ${plural(records, 'record')}. The search matches words, so try the team's own terms.`
    : 'The query has no words to search for';
  page.line(0, results.length ? count : none);
  return String(page);
}
