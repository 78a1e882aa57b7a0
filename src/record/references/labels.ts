import { uniqueBy } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { squeeze } from '../../base/prose.js';
import type { Span } from '../../base/spans.js';
import type { Document } from '../../formats/document.js';
import { type Inline, type InlineLink, labelOf, replaceCodeMarks, withoutEmphasisMarks } from '../../formats/inline.js';
import type { RecordReference } from '../../languages/claim.js';
import { NON_SERIES_PARTS_OF_ID, STARTS_TITLE_OR_SECTION } from '../../languages/en/record-words.js';
import { mayBeIetf } from '../../languages/proposals.js';
import { nameAtPath, parseName, seriesOf } from '../../languages/record-name.js';
import { idsIn, mayBeRecordUrl, pagePath } from '../../languages/references.js';
import type { ReferenceFact } from '../facts.js';
import { splitTitle } from '../title.js';
import { passageAt } from './in-document.js';
import type { WrittenReference } from './reference.js';

// Finds citations that identify a record in two ways, which can disagree: by number and link, or by number and title.

type LabelMatch = RecordReference & Span;

const TITLE_AFTER_ID = new LazyPattern(
  String.raw`^[*_]{0,3}(?:\s*\(([^()]{8,160})\)|,?\s["“]([^"“”]{8,160})["”]|(?::|\s[-–—])[*_]{0,3}\s+([^;()|–—]{8,160}?)(?=\.\s|\.?$|[;(|–—]|\s-\s))`,
);

const TWO_WORDS = new LazyPattern(String.raw`\p{L}\s+\p{L}`, 'u');

function titleAfter({ visible }: Inline, end: number): string | undefined {
  const title = TITLE_AFTER_ID.exec(visible.slice(end, end + 200).trimEnd())
    ?.slice(1)
    .join('');
  return title && TWO_WORDS.test(title) ? squeeze(withoutEmphasisMarks(title)) : undefined;
}

/**
 * Returns the record that a link's text names directly, as "ADR-3: Use queues" does. Returns undefined for text such as
 * "the amendment to ADR-3" or a footnote's "1".
 */
function namedBy(label: string): RecordReference | undefined {
  const text = squeeze(withoutEmphasisMarks(replaceCodeMarks(label.slice(0, 300), '')));
  const file = /^[^\s:]+$/.test(text) ? parseName(text.replace(/^.*\//, '')) : undefined;
  if (file && mayBeIetf(file.series, file.digits)) return undefined;
  if (file?.number != null && (file.prefix || file.digits[0] === '0'))
    return { number: file.number, ...(file.series && { series: file.series }) };
  const { id, text: title } = splitTitle(text, true);
  const isNamed = id && (id.firm || STARTS_TITLE_OR_SECTION.test(title)) && (id.firm || /^\D/.test(id.text));
  if (!id || !isNamed || mayBeIetf(id.series, id.digits)) return undefined;
  const series = seriesOf(id.text.replace(NON_SERIES_PARTS_OF_ID, ''));
  return { number: Number(id.digits), ...(series && { series }), ...(title && { title: title.slice(0, 160) }) };
}

const SIMPLE_ID = /^ADR-(\d+)$/;

function linkLabel(inline: Inline, link: InlineLink): LabelMatch | undefined {
  const { url, start, label, end } = link;
  const text = labelOf(inline, link);
  const followingTitle = titleAfter(inline, end - inline.start);
  // Fast path: nearly every link is like `[ADR-0003](0003-queues.md)`, where the text and the file name agree.
  const digits = SIMPLE_ID.exec(text)?.[1];
  if (digits && !followingTitle && url.startsWith(`${digits}-`)) return undefined;
  const named = label.start > start && /\d/.test(text) && mayBeRecordUrl(url) ? namedBy(text) : undefined;
  // In a link with a `#fragment`, text such as "2. Eviction" may be a numbered heading and not a record's id.
  if (!named || (url.includes('#') && /^\W*[1-9]/.test(text))) return undefined;
  const title = named.title ?? followingTitle;
  const target = nameAtPath(pagePath(url)).number;
  // Text such as "ADR-3 and ADR-7" does not contradict the link if any of its ids is the link's target.
  if (target !== named.number && idsIn(text).some(({ reference }) => reference.number === target)) return undefined;
  return title || target !== named.number ? { ...named, ...(title && { title }), url, start, end } : undefined;
}

export function readLabels(document: Document, references: readonly WrittenReference[]): ReferenceFact[] {
  const found: LabelMatch[] = [];
  for (const { whole, kind } of document.passages)
    for (const link of kind === 'title' ? [] : whole.links) {
      const label = linkLabel(whole, link);
      if (label) found.push(label);
    }
  for (const { number, series, suffix, start, end, doubt, repository, bare, linkedTo } of references) {
    const isCertainId = number !== undefined && !(doubt ?? repository ?? linkedTo) && bare === undefined;
    const passage = isCertainId ? passageAt(document, start) : undefined;
    const title = passage && passage.kind !== 'title' && titleAfter(passage.whole, end - passage.whole.start);
    if (title) found.push({ number, series, suffix, title, start, end });
  }
  return uniqueBy(found, ({ number, url, title }) => [number, url, title].join('|')).map(
    ({ start, end, ...label }) => ({
      ...label,
      ...document.source.rangeOf({ start, end }),
    }),
  );
}
