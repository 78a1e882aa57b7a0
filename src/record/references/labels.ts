import { uniqueBy } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { Document } from '../../formats/document.js';
import { type Inline, type InlineLink, labelOf, replaceCodeMarks, withoutEmphasisMarks } from '../../formats/inline.js';
import type { Reference } from '../../languages/claim.js';
import { mayBeIetf } from '../../languages/proposals.js';
import { nameAtPath, parseName, seriesOf } from '../../languages/record-name.js';
import { idsIn, mayBeRecordUrl, pagePath } from '../../languages/references.js';
import type { Label } from '../facts.js';
import { splitTitle } from '../title.js';
import { passageAt } from './in-document.js';
import type { WrittenReference } from './reference.js';

// Citations that name a record twice over, and so can contradict themselves: by number and link, or number and title.

type Found = Reference & Span;

const TITLE_BEHIND = new LazyPattern(
  String.raw`^[*_]{0,3}(?:\s*\(([^()]{8,160})\)|,?\s["“]([^"“”]{8,160})["”]|(?::|\s[-–—])[*_]{0,3}\s+([^;()|–—]{8,160}?)(?=\.\s|\.?$|[;(|–—]|\s-\s))`,
);

const TWO_WORDS = new LazyPattern(String.raw`\p{L}\s+\p{L}`, 'u');

function titleBehind({ visible }: Inline, end: number): string | undefined {
  const title = TITLE_BEHIND.exec(visible.slice(end, end + 200).trimEnd())
    ?.slice(1)
    .join('');
  return title && TWO_WORDS.test(title) ? squeeze(withoutEmphasisMarks(title)) : undefined;
}

/** The record that a link's text names outright. "The amendment to ADR-3" and a footnote's "1" name none. */
function namedBy(label: string): Reference | undefined {
  const text = squeeze(withoutEmphasisMarks(replaceCodeMarks(label.slice(0, 300), '')));
  const file = /^[^\s:]+$/.test(text) ? parseName(text.replace(/^.*\//, '')) : undefined;
  if (file && mayBeIetf(file.series, file.digits)) return undefined;
  if (file?.number != null && (file.prefix || file.digits[0] === '0'))
    return { number: file.number, ...(file.series && { series: file.series }) };
  const { id, text: title } = splitTitle(text, true);
  const isNamed = id && (id.firm || /^(?:[(§"“]|[Ss]ection\b|\p{Lu})/u.test(title)) && (id.firm || /^\D/.test(id.text));
  if (!id || !isNamed || mayBeIetf(id.series, id.digits)) return undefined;
  const series = seriesOf(id.text.replace(/architect.*|record|\d.*/gi, ''));
  return { number: Number(id.digits), ...(series && { series }), ...(title && { title: title.slice(0, 160) }) };
}

function linkLabel(inline: Inline, link: InlineLink): Found | undefined {
  const { url, start, label, end } = link;
  const text = labelOf(inline, link);
  const behind = titleBehind(inline, end - inline.start);
  // Nearly every label is an id whose digits begin the file's name.
  const digits = /^ADR-(\d+)$/.exec(text)?.[1];
  if (digits && !behind && url.startsWith(`${digits}-`)) return undefined;
  const named = label.start > start && /\d/.test(text) && mayBeRecordUrl(url) ? namedBy(text) : undefined;
  // "2. Eviction" may be the heading that the link leads to.
  if (!named || (url.includes('#') && /^\W*[1-9]/.test(text))) return undefined;
  const title = named.title ?? behind;
  const target = nameAtPath(pagePath(url)).number;
  // "ADR-3 and ADR-7" gives the target's number too.
  if (target !== named.number && idsIn(text).some(({ reference }) => reference.number === target)) return undefined;
  return title || target !== named.number ? { ...named, ...(title && { title }), url, start, end } : undefined;
}

export function readLabels(document: Document, references: readonly WrittenReference[]): Label[] {
  const found: Found[] = [];
  for (const { whole, kind } of document.passages)
    for (const link of kind === 'title' ? [] : whole.links) {
      const label = linkLabel(whole, link);
      if (label) found.push(label);
    }
  for (const { number, series, suffix, start, end, doubt, repository, bare, linkedTo } of references) {
    const isPlainId = number !== undefined && !(doubt ?? repository ?? linkedTo) && bare === undefined;
    const passage = isPlainId ? passageAt(document, start) : undefined;
    const title = passage && passage.kind !== 'title' && titleBehind(passage.whole, end - passage.whole.start);
    if (title) found.push({ number, series, suffix, title, start, end });
  }
  return uniqueBy(found, ({ number, url, title }) => [number, url, title].join('|')).map(
    ({ start, end, ...label }) => ({
      ...label,
      ...document.source.rangeOf({ start, end }),
    }),
  );
}
