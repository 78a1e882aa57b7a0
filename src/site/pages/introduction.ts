import { toString as textOf } from 'hast-util-to-string';
import { shorten } from '../../base/prose.js';
import { replaceCodeMarks } from '../../formats/inline.js';
import type { Prose, ProseBlock } from '../../record/prose.js';
import { shortenQuote } from '../../record/quote.js';
import { href, PAGES } from '../addresses.js';
import type { Body } from '../body/body.js';
import { type Child, h } from '../element.js';
import type { SitePlan } from '../site.js';

/**
 * The first paragraphs of the log's index page. They are plain text, because the front page's security policy allows
 * scripts, so no markup from the repository may appear on it.
 */
export interface Introduction {
  path: string;
  lang: string;
  title: string;
  paragraphs: string[];
}

const MOST_CHARS = 500;

const isProse = ({ kind, depth }: ProseBlock): boolean => kind === 'paragraph' && !depth;

export function introductionOf(path: string, lang: string, { title }: Body, { blocks }: Prose): Introduction {
  const rest = blocks.slice(blocks[0]?.kind === 'heading' ? 1 : 0);
  const end = rest.findIndex((block) => !isProse(block));
  const opening = shortenQuote({ blocks: rest.slice(0, end < 0 ? undefined : end) }, MOST_CHARS);
  // Drop a paragraph that ends in a colon, because the list that it introduces is not shown.
  const paragraphs = opening.blocks.flatMap(({ text }) => (/[:：]$/.test(text) ? [] : replaceCodeMarks(text, '')));
  return { path, lang, title: shorten(textOf(h('span', title?.words)).trim(), 200), paragraphs };
}

export function introductionBlock(site: SitePlan, { path, lang, title, paragraphs }: Introduction): Child {
  const link = h(
    'a',
    { href: href(PAGES.front, site.pageOf(path)) },
    title ? h('span', { lang }, title) : 'About this log',
  );
  return h(
    'div.introduction',
    paragraphs.map((text) => h('p', { lang, dir: 'auto' }, text)),
    h('p', 'More: ', link),
  );
}
