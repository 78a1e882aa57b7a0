import { printable } from '../../base/escape.js';
import { plural } from '../../base/prose.js';
import type { SearchAnswer } from '../../engine/ask/search.js';
import { markMatches } from '../../log/search/excerpt.js';
import type { Page } from './page.js';

export function searchText({ results, matches, records, headlineAt, query }: SearchAnswer, page: Page): string {
  const { paint } = page;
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
    page.gap();
  }
  const count =
    matches > results.length
      ? `The best ${results.length} of ${matches} records (--limit shows more)`
      : plural(matches, 'record');
  const none = query.length
    ? `None of ${plural(records, 'record')} has any of these words`
    : 'Nothing was searched for';
  page.line(0, results.length ? count : none);
  return String(page);
}
