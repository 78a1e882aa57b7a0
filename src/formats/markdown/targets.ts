import { slug } from 'github-slugger';
import { memoizeBounded, once } from '../../base/collections.js';
import { LazyPattern } from '../../base/lazy-pattern.js';
import { hasAnyOf, hasPhrase, matchesIn } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import { CODE, plainText } from '../inline.js';
import { normalizeLabel, unescaped } from '../marks.js';
import type { Outline } from '../outline.js';

// Finds what link checks need besides `InlineLink`s: anchors, images, and reference links with an undefined label.

/** Matches the include syntax of Liquid, MkDocs snippets, Hugo, mdBook, markdown-include, mkdocstrings and MDX. */
const INCLUDES =
  /\{%-?\s{0,4}include|--8<--|\{\{\s?(?:[<%]\s?(?:include|readfile)|#include)|\{![\w./]|^::: \w+\.\w|^import .{1,200}\.mdx?['"]/m;
const includesFiles = (text: string): boolean =>
  (hasAnyOf(text, '{<') || text.includes(':::') || text.startsWith('import ') || hasPhrase(text, '\nimport ')) &&
  INCLUDES.test(text);
const ID_ATTRIBUTE = String.raw`\s(?:id|name)\s?=\s?(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|([\w.:-]{1,200}))`;
const ID_IN_MARKS = String.raw`(?:\{[:\s]{0,4}(?:\.[\w-]{1,40} )?|\{/\* ?|<!-- ?)#([^\s{}]{1,200}?)(?=[\s}]|\*/|-->)|^\(([\w.:-]{1,200})\)=`;
const EXPLICIT_ID = new RegExp(`${ID_ATTRIBUTE}|${ID_IN_MARKS}`, 'gim');
const HTML_HEADING = /<h[1-6]\b[^<>]{0,300}>((?:[^<]|<(?!\/?h[1-6])){1,500})/gi;
const HEADING_IN_CALLOUT = /^ {4,16}#{1,6} (.{1,500})/gm;
const UNSHOWN = /!\[[^\]]{0,300}\]\([^()]{0,500}\)|\]\([^()]{0,500}\)|<[^<>]{0,300}>|&\w{1,32};/g;

/** Returns a heading's GitHub anchor. Simple headings take a fast path that avoids the library's large pattern. */
const slugOf = memoizeBounded((heading) =>
  /^[\w -]*$/.test(heading) ? heading.toLowerCase().replaceAll(' ', '-') : slug(heading.replace(UNSHOWN, '')),
);

export function anchorsIn({ source: { text }, blocks, inlines }: Outline): string[] | undefined {
  if (includesFiles(text)) return undefined;
  const inlineAt = once(() => new Map(inlines.map((inline) => [inline.start, inline])));
  const anchors = new Set<string>();
  const counts = new Map<string, number>();
  for (const { start, end } of blocks.filter((block) => block.kind === 'heading' && block.end > block.start)) {
    const written = text.slice(start, Math.min(end, start + 1000));
    const anchor = slugOf(written);
    // As on GitHub, a duplicate heading gets `-1`, `-2` and so on, until the anchor is unused.
    let own = anchor;
    while (counts.has(own)) {
      const duplicates = (counts.get(anchor) ?? 0) + 1;
      counts.set(anchor, duplicates);
      own = `${anchor}-${duplicates}`;
    }
    counts.set(own, 0);
    anchors.add(own);
    // Renderers differ in the spaces that removed markup leaves, so also accept the anchor of the plain text.
    const inline = /[[<&_{:\n]/.test(written) ? inlineAt().get(start) : undefined;
    if (inline) anchors.add(slug(plainText(inline).replace(/ ?\{.{1,200}\}$|:[a-z][\w-]{1,60}: ?/g, '')));
  }
  if (hasAnyOf(text, '!?=') && /^(?:!!!|\?\?\?|===) /m.test(text))
    for (const [, heading = ''] of text.matchAll(HEADING_IN_CALLOUT)) anchors.add(slug(heading.trim()));
  if (hasAnyOf(text, '<{=')) {
    for (const [, ...ids] of matchesIn(text, EXPLICIT_ID)) anchors.add(ids.join('').toLowerCase());
    for (const [, heading = ''] of matchesIn(text, HTML_HEADING))
      anchors.add(slug(heading.replace(UNSHOWN, '').trim()));
  }
  return [...anchors];
}

const MAY_HOLD_IMAGE = /!\[|<img/i;
const DESTINATION = String.raw`\(\s{0,4}(?:<(?<angled>[^<>\n]{1,1000})>|(?<bare>(?:[^\s()]|\([^\s()]{0,200}\)){1,1000}))(?:\s{0,4}\)|(?=\s{1,4}["'(]))`;
const IMAGE = new RegExp(
  [
    String.raw`<!--[^]*?(?:-->|$)|\{/\*[^]*?(?:\*/\}|$)|\{%[^]*|~~[^~]{1,2000}~~`,
    String.raw`(?<!\\)!\[(?<alt>[^[\]]{0,500})\](?:${DESTINATION}|\[(?<label>[^[\]]{0,200})\]|(?!\())`,
    String.raw`<img\s(?:[^<>]{0,1000}?\s)?src\s?=\s?["'](?<address>[^"'<>]{1,1000})["']`,
  ].join('|'),
  'gi',
);

export function imagesIn({ source, inlines, definitions }: Outline): (Span & { url: string })[] {
  if (!hasAnyOf(source.text, '!<') || !MAY_HOLD_IMAGE.test(source.text)) return [];
  const destinations = once(() => new Map(definitions.toReversed().map(({ label, url }) => [label, url])));
  return inlines.flatMap(({ start, text, visible }) => {
    if (!MAY_HOLD_IMAGE.test(text)) return [];
    return [...text.matchAll(IMAGE)].flatMap(
      ({ 0: image, index, groups: { alt, angled, bare, label, address } = {} }) => {
        const defined = alt === undefined ? undefined : destinations().get(normalizeLabel(label || alt));
        const url = address ?? (unescaped(angled ?? bare ?? '') || defined);
        return url && visible[index] !== CODE ? { start: start + index, end: start + index + image.length, url } : [];
      },
    );
  });
}

const LINK_WITH_LABEL = new LazyPattern(
  String.raw`(?<![\p{L}\p{N}\]\\)_])!?\[([^[\]^][^[\]]{1,300})\]\[([^[\]^\n]{0,100})\](?![[(])`,
  'gu',
);

/** True for bracket pairs that only look like reference links, such as `[0-9][a-z]`, `[12][13]` and `[BUG][API]`. */
function isBracketNotation(words: string, label: string): boolean {
  const isTag = (part: string): boolean => /^[A-Z][A-Z\d]*$/.test(part);
  return (
    !new RegExp(`\\p{L}{2}|${CODE}`, 'u').test(words.replace(/\w-\w(?=\w-|$)/g, '')) || (isTag(words) && isTag(label))
  );
}

export function undefinedLinksIn({ source, inlines, definitions }: Outline): (Span & { label: string })[] {
  if (!source.text.includes('][') || includesFiles(source.text)) return [];
  const defined = new Set(definitions.map(({ label }) => label));
  return inlines.flatMap(({ start, text, visible }) =>
    [...visible.matchAll(LINK_WITH_LABEL.for(visible))].flatMap(({ 0: link, 1: words = '', 2: name = '', index }) => {
      const end = index + link.length - (name ? 1 : 3);
      const label = text.slice(end - (name || words).length, end);
      const isPairOfWords = !defined.size && words !== name && /^\p{L}+ \p{L}+$/u.test(`${words} ${name}`);
      const isLink = !isPairOfWords && !isBracketNotation(words, name) && (name === '' || /[\p{L}\p{N}]/u.test(label));
      return isLink && !defined.has(normalizeLabel(label))
        ? { start: start + index, end: start + index + link.length, label }
        : [];
    }),
  );
}
