import type { Element } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { href, ownAnchor, PAGES } from '../addresses.js';
import { type Child, h } from '../element.js';
import { GENERATED } from '../generated.js';
import type { SitePlan } from '../site.js';

interface Frame {
  path: string;
  title?: string;
  description?: string;
  /** The language of the records on the page. The site's own labels are always English. */
  lang: string;
  /** True for a page that lists records. Only those load the script: a page with a record's markup never does. */
  isList?: boolean;
}

const NAVIGATION = [
  [PAGES.front, 'In force'],
  [PAGES.timeline, 'Timeline'],
  [PAGES.map, 'Map'],
] as const;

/**
 * Returns the Content Security Policy. It adds `file:`, as not every browser counts a nearby local file as `'self'`.
 */
function policy(isList: boolean): string {
  const own = `'self' file:`;
  const scripts = isList ? `; script-src ${own}` : '';
  return `default-src 'none'; style-src ${own}; img-src ${own} data:; form-action ${own}; base-uri 'none'${scripts}`;
}

const ICON = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><circle cx="8" cy="8" r="6" fill="#2b7a4b"/></svg>')}`;

function serialize(page: Element): string {
  // `<` in attribute values is escaped below, as browsers do. Tools that parse a page again have mistaken it for a tag.
  const html = toHtml(
    {
      type: 'root',
      children: [{ type: 'doctype' }, { type: 'text', value: '\n' }, { type: 'comment', value: GENERATED }, page],
    },
    { characterReferences: { useNamedReferences: true } },
  );
  return `${html.replace(/<\w+(?: [\w:-]+(?:="[^"]*")?)+>/g, (tag) => `<${tag.slice(1).replaceAll('<', '&lt;')}`)}\n`;
}

export function page(
  site: SitePlan,
  { path, title, description, lang, isList = false }: Frame,
  ...content: Child[]
): string {
  const to = (target: string): string => href(path, target);
  const head = h('head', [
    h('meta', { charSet: 'utf-8' }),
    h('meta', { httpEquiv: 'Content-Security-Policy', content: policy(isList) }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('meta', { name: 'color-scheme', content: 'light dark' }),
    h('meta', { name: 'referrer', content: 'no-referrer' }),
    description ? h('meta', { name: 'description', content: description }) : [],
    h('title', title ? `${title} · ${site.title}` : site.title),
    h('link', { rel: 'icon', href: ICON }),
    h('link', { rel: 'stylesheet', href: to(site.assets.style) }),
    isList ? h('script', { src: to(site.assets.script), defer: true }) : [],
  ]);
  const links = NAVIGATION.map(([target, words]) =>
    h('a', { href: to(target), ariaCurrent: target === path ? 'page' : undefined }, words),
  );
  const search = h(
    'form.needs-script',
    { role: 'search', action: to(PAGES.front) },
    h('input', { type: 'search', name: 'q', placeholder: 'Search', ariaLabel: 'Search the decisions' }),
  );
  const header = h('header.top', [
    h('a.skip', { href: `#${ownAnchor('main')}` }, 'Skip to the content'),
    h('a.name', { href: to(PAGES.front) }, site.title),
    h('nav', { ariaLabel: 'Site' }, links),
    isList ? [] : search,
  ]);
  return serialize(
    h('html', { lang }, head, h('body', { lang: 'en' }, header, h('main', { id: ownAnchor('main') }, content))),
  );
}
