import { printable } from '../../base/escape.js';
import { nameOf } from '../../base/paths.js';
import { shorten, squeeze } from '../../base/prose.js';
import type { InspectedClaim, Inspection } from '../../report/inspection.js';
import type { TextPage } from './page.js';

const KINDS = { record: 'A record', index: 'An index', other: 'Not a record' };
/** What to print for a reference that has no target path, by the kind of its resolution. */
const NO_TARGET = {
  record: '',
  ambiguous: 'one of several records',
  missing: 'a record that does not exist',
  foreign: "another repository's record",
  none: 'no record',
};
const TEXT_CHARS = 160;

function describeClaim({ direction, extent, state, ...claim }: InspectedClaim): string {
  const [newer, older] = [claim.new, claim.old].map((path) => (path ? nameOf(path) : 'an unknown record'));
  const verb = direction.startsWith('amend') ? 'amend' : 'supersede';
  const part = verb === 'supersede' && extent === 'partial' ? ' in part' : '';
  return `${newer} ${claim.certain ? `${verb}s` : `may ${verb}`} ${older}${part}${state === 'effective' ? '' : ` (${state})`}`;
}

export function inspectionText(read: Inspection, page: TextPage): string {
  const { paint } = page;
  const section = <Item extends { line: number; text: string; reason: string; certain?: boolean; kind?: string }>(
    heading: string,
    items: readonly Item[],
    meaning: (item: Item) => string,
  ): void => {
    if (items.length) page.heading(heading);
    for (const item of items) {
      const mark =
        item.certain === undefined || item.kind === 'none' || item.kind === 'foreign'
          ? ''
          : item.certain
            ? 'certain: '
            : 'uncertain: ';
      page.line(2, `${paint('dim', `line ${item.line}`)}  ${printable(shorten(squeeze(item.text), TEXT_CHARS))}`, 2);
      page.line(4, `${printable(meaning(item))}  ${paint('dim', printable(`(${mark}${item.reason})`))}`, 2);
    }
  };

  page.path(0, read.path);
  page.line(0, `${paint('bold', `${KINDS[read.kind]}:`)} ${printable(read.reason)}`, 2);
  if (read.kind === 'record') {
    const { value = 'none was found', line, text } = read.status ?? {};
    const source = line
      ? `, from “${shorten(text ?? '', TEXT_CHARS)}” on line ${line}`
      : read.status
        ? ', from its folder'
        : '';
    page.gap();
    for (const [label, words] of Object.entries({
      Id: read.id,
      Title: read.title,
      Log: read.log,
      Status: value + source,
    }))
      page.line(0, `${label.padEnd(8)}${printable(words ?? '')}`, 8);
  }
  if (read.notSearched) page.line(0, `It is not searched for references: ${read.notSearched}.`, 2);
  if (read.leftAlone)
    page.line(0, `It is ${read.leftAlone}, so its citations are never edited and never fail a check.`, 2);
  section('References', read.references, ({ target, kind }) => target ?? NO_TARGET[kind]);
  section('Claims', read.claims, describeClaim);
  section(
    'Named paths',
    read.paths,
    ({ target, symbol }) => `${symbol ? `${symbol} in ` : ''}${target ?? 'matches no path, or several'}`,
  );
  return String(page);
}
