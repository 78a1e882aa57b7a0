import { hasAnyOf } from '../../base/patterns.js';
import type { Span } from '../../base/spans.js';
import { DocumentBuilder } from '../document-builder.js';
import { readFrontMatter } from '../front-matter/read.js';
import type { Inline } from '../inline.js';
import { mergeMarks } from '../marks.js';
import type { LeafBlock, Outline, ParserTerms } from '../outline.js';
import { NormalizedSource } from '../source.js';
import { badgeIn } from './badges.js';
import { htmlMarks, toInline } from './marks.js';
import type { MarkdownParser } from './quick-parser.js';
import { simpleMarks } from './simple-marks.js';
import { MAY_HOLD_SITE_COMMENT, withoutSiteComments } from './site-comments.js';
import { readTable, withCellLabels } from './tables.js';

/** Matches the start of an MkDocs admonition or tab, or an MDX component's tag. */
const OPENS_BOX = /^(?:!!!|\?\?\?|=== "|<\/?[A-Z])/;

function outsideFences(start: number, text: string): Span[] {
  const ends = [0, ...Array.from(text.matchAll(/^[ \t]*(?:```|~~~)/gm), ({ index }) => index), text.length];
  return ends
    .slice(1)
    .flatMap((end, order) => (order % 2 ? [] : { start: start + (ends[order] ?? 0), end: start + end }));
}

/** Parses a Markdown file: finds its blocks, and passes each one to a `DocumentBuilder`. */
export function parseMarkdown(original: string, terms: ParserTerms, parser: MarkdownParser): Outline {
  const source = new NormalizedSource(original);
  const frontMatter = readFrontMatter(source.text);
  const asWritten = parser.structure(source.text, frontMatter.end);
  const shown =
    (source.text.includes('{') || source.text.includes('<%')) && MAY_HOLD_SITE_COMMENT.test(source.text)
      ? withoutSiteComments(source.text, asWritten.blocks, frontMatter.end)
      : source.text;
  const { blocks, definitions } = shown === source.text ? asWritten : parser.structure(shown, frontMatter.end);
  const inlines: Inline[] = [];
  const builder = new DocumentBuilder({ source, frontMatter, blocks, definitions, inlines }, terms, badgeIn);
  const destinations = new Map(definitions.toReversed().map(({ label, url }) => [label, url]));
  const keep = (inline: Inline): Inline => {
    const span = [inline.start, inline.start + inline.text.length] as const;
    // Put the site generator's comments back into `text`, so that an edit can preserve them.
    if (shown !== source.text && shown.slice(...span) !== source.text.slice(...span))
      inline.text = source.text.slice(...span);
    inlines.push(inline);
    return inline;
  };
  const read = (start: number, text: string): Inline =>
    keep(toInline(start, text, hasAnyOf(text, '`[<') ? parser.marks(text, destinations) : []));

  const addHtml = (block: LeafBlock, text: string): void => {
    const inline = keep(
      toInline(block.start, text, mergeMarks(htmlMarks(text), simpleMarks(text, destinations).marks)),
    );
    // In an HTML table, treat the end of a label's cell as a colon, so that the row is read as a field.
    if (/<\/t[hd]>/i.test(text)) inline.visible = withCellLabels(inline, terms.table);
    if (!text.startsWith('<!--') || inline.visible.trim()) builder.markContent();
    if (!builder.hasTitle && /^<h1\b.*<\/h1>$/is.test(text)) builder.addHeading({ ...block, level: 1 }, inline);
    else builder.addParagraph(block, inline);
  };

  builder.addFrontMatter((start, text) =>
    toInline(start, text, /[`[]/.test(text) ? simpleMarks(text, destinations).marks : []),
  );
  for (const [order, block] of blocks.entries()) {
    const written = shown.slice(block.start, block.end);
    const above = block.kind === 'code' ? blocks[order - 1] : undefined;
    if (above && OPENS_BOX.test(shown.slice(above.start, above.end)))
      block.asText = outsideFences(block.start, written);
    const text = block.quotes ? written.replace(/\n[ \t>]+/g, (marks) => marks.replaceAll('>', ' ')) : written;
    if (block.kind === 'heading' && !block.quotes) builder.addHeading(block, read(block.start, text));
    else if (block.kind === 'html') addHtml(block, text);
    else {
      builder.markContent();
      if (block.kind === 'code') continue;
      const table = readTable(block.start, text, read);
      builder.addParagraph(block, table?.lead ?? read(block.start, text));
      if (table) builder.addRows(block, table.rows);
    }
  }
  return builder.document;
}
