import type { Element } from 'hast';
import { toString as textOf } from 'hast-util-to-string';
import { nameOf } from '../../base/paths.js';
import { shorten } from '../../base/prose.js';
import type { ReadableBlock } from '../../formats/readable.js';
import { familyOf } from '../../log/family.js';
import type { DecisionRecord } from '../../log/model.js';
import type { ShownRecord } from '../../report/answers.js';
import { href, PAGES } from '../addresses.js';
import type { Body } from '../body/body.js';
import { anchorsOf, type Heading } from '../body/outline.js';
import { type Child, h, spaced } from '../element.js';
import { layOut } from '../layout.js';
import type { SiteListEntry, SitePlan } from '../site.js';
import { sourceLink } from '../source-url.js';
import { page } from './frame.js';
import { successorNote } from './list.js';
import { familyAnchor } from './map.js';
import { notice } from './notice.js';
import { badge, type CurrentPage, categoryOf, dateOf, idTag, linkTo, shortId } from './parts.js';
import { picture } from './picture.js';

/** The data that a record's page needs besides the record's own text and facts. */
export interface RecordPageData {
  citingRecords: readonly DecisionRecord[];
  citingFiles: ShownRecord['citedBy']['files'];
  governs: ShownRecord['governs'];
  /** The first block (a heading or a paragraph) of each later note that amends the record. */
  addenda: readonly ReadableBlock[];
  neighbours: [before: DecisionRecord | undefined, after: DecisionRecord | undefined];
}

const MOST = { relatives: 6, unfolded: 6, listed: 300, headings: 40 };

/** Builds a sidebar section with a list. A long list shows its first items, and the rest in a collapsed `details`. */
function panel<Item>(heading: string, items: readonly Item[], show: (item: Item) => Child): Child {
  const entries = items.slice(0, MOST.listed).map((item) => h('li', show(item)));
  const unfolded = items.length > MOST.unfolded + 1 ? MOST.unfolded : items.length;
  const cut = items.length > MOST.listed ? h('p', `${items.length - MOST.listed} more are not listed.`) : undefined;
  const folded = entries.splice(unfolded);
  const rest = folded.length ? h('details', h('summary', `${items.length - unfolded} more`), h('ul', folded), cut) : [];
  return items.length ? h('section', h('h2', heading), h('ul', entries), rest) : undefined;
}

/** Shows a path as code, linked to its source if possible. `wbr` elements let the text wrap after each slash. */
function pathLink({ sourceUrl }: SitePlan, path: string, isThere = true, fragment = ''): Element {
  const code = h(
    'code',
    path.split(/(?<=\/)/).flatMap((part, order) => (order ? [h('wbr'), part] : part)),
  );
  const address = isThere && sourceLink(sourceUrl, path, fragment);
  return address ? h('a', { href: address }, code) : code;
}

function lineage(place: CurrentPage, record: DecisionRecord): Child {
  const { logs, families } = place.site;
  const order = place.site.familyOf.get(record);
  if (order === undefined) return undefined;
  const [near, size] = [familyOf(logs, [record], MOST.relatives), families[order]?.size ?? 0];
  const onMap = h(
    'a',
    { href: `${href(place.path, PAGES.map)}#${familyAnchor(order)}` },
    near.size < size ? `All ${size} on the map` : 'On the map',
  );
  return h('section', h('h2', 'Lineage'), picture(place, layOut(place.site, near), record), h('p', onMap));
}

function contents(outline: readonly Heading[], lang: string): Child {
  const top = outline.filter(({ level, text }) => level === 2 && text);
  const items = top
    .slice(0, MOST.headings)
    .map(({ id, text }) => h('li', h('a', { href: `#${encodeURIComponent(id)}` }, shorten(text, 80))));
  return top.length > 3 ? h('section.contents', h('h2', 'On this page'), h('ul', { lang }, items)) : undefined;
}

/** Returns the title heading followed by the text. `fallback` is the title to use if the text has none. */
function titled({ content, title }: Body, lang: string, fallback: string, below?: Child): Child {
  const heading = h('h1', { id: title?.id, lang, dir: 'auto' }, title?.words.length ? title.words : fallback);
  return [heading, below, h('div.text', { lang, dir: 'auto' }, content.children)];
}

/**
 * Builds the line with the record's id, status and date. If the record has a notice, its status stays in view when the
 * page scrolls, because a link may lead to a heading far below the notice.
 */
function factsOf(place: CurrentPage, record: DecisionRecord, hasNotice: boolean): Child {
  const { site, lang } = place;
  const identity = [idTag(record), badge(site, record)];
  const rest = [dateOf(site, record), categoryOf(record) && h('span', { lang }, categoryOf(record))];
  if (!hasNotice) return h('p.facts', spaced(...identity, ...rest));
  const standing = site.standingOf(record) === 'in-force' ? '' : h('strong', 'Not in force');
  return [
    h('p.facts.stays', spaced(...identity, standing, successorNote(place, record))),
    h('p.facts', spaced(...rest)),
  ];
}

const source = (site: SitePlan, path: string): Element => h('p.source', 'Source: ', pathLink(site, path));

export function recordPage(
  site: SitePlan,
  { record, lang, summary }: SiteListEntry,
  body: Body,
  context: RecordPageData,
): string {
  const place = { site, path: site.pageOf(record.path), lang };
  const { files } = site.logs.tree;
  const warning = notice(place, record, anchorsOf(context.addenda, body));
  const neighbours = context.neighbours.map(
    (other, side) => other && h('p', h('span', side ? 'Next' : 'Previous'), ' ', linkTo(place, other)),
  );
  const beside = [
    lineage(place, record),
    panel('Cited by records', context.citingRecords, (other) => [
      linkTo(place, other),
      site.standingOf(other) === 'in-force' ? '' : [' ', badge(site, other)],
    ]),
    panel('Cited in files', context.citingFiles, ({ path, lines }) => [
      pathLink(site, path, true, `#L${lines[0]}`),
      h(
        'span.lines',
        ` line${lines.length > 1 ? 's' : ''} ${lines.slice(0, 3).join(', ')}${lines.length > 3 ? ', …' : ''}`,
      ),
    ]),
    panel(
      site.standingOf(record) === 'in-force' ? 'Governs' : 'Names these paths',
      context.governs,
      ({ path, how }) => [
        pathLink(site, path, files.has(path) || site.logs.folders().has(path)),
        how === 'enforced' ? h('span.lines', ' enforced') : '',
      ],
    ),
    contents(body.outline, lang),
  ];
  const main = h(
    'article',
    factsOf(place, record, warning !== undefined),
    titled(body, lang, record.title, warning),
    source(site, record.path),
    h('nav.neighbours', { ariaLabel: 'Neighbouring records' }, neighbours),
  );
  const title = [shortId(record), shorten(record.title, 200)].filter(Boolean).join(' ');
  const aside = beside.some(Boolean) ? h('aside.beside', { ariaLabel: 'About this record' }, beside) : undefined;
  return page(site, { ...place, title, description: summary }, h('div.columns', main, aside));
}

/** Builds the page for a document that is not a record, but is in a log's folder and is linked from a record. */
export function documentPage(site: SitePlan, path: string, lang: string, body: Body): string {
  const title = shorten(textOf(h('span', body.title?.words)).trim(), 200) || nameOf(path);
  const facts = h('p.facts', 'A supporting page, not a decision record');
  const main = h('article', facts, titled(body, lang, title), source(site, path));
  const aside = h('aside.beside', { ariaLabel: 'About this page' }, contents(body.outline, lang));
  return page(site, { path: site.pageOf(path), title, lang }, h('div.columns', main, aside));
}
