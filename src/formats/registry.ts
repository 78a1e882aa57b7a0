import { once } from '../base/collections.js';
import { escapeRegExp } from '../base/patterns.js';
import { asciiDocFormat } from './asciidoc/format.js';
import type { Format } from './format.js';
import { markdownFormat } from './markdown/format.js';
import { rstFormat } from './rst/format.js';

/** The supported formats. A new file gets its format's first extension. Each format's code loads on first use. */
const FORMATS = [
  // Middleman names files like `page.html.md.erb`: the output type, then the markup, then the template language.
  { extensions: ['md', 'markdown', 'mdx', 'md.erb', 'html.md', 'html.md.erb'], load: once(markdownFormat) },
  { extensions: ['rst'], load: once(rstFormat) },
  { extensions: ['adoc', 'asciidoc'], load: once(asciiDocFormat) },
] as const;

const ALL_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);
/** All supported extensions as a regular expression alternation, with the longest first. */
export const EXTENSIONS = ALL_EXTENSIONS.toSorted((a, b) => b.length - a.length)
  .map(escapeRegExp)
  .join('|');
export const DEFAULT_EXTENSION = FORMATS[0].extensions[0];

export const PARSED_EXTENSION = new RegExp(`\\.(?:${EXTENSIONS})$`, 'i');
/** Extensions of documents that may be records, but that we cannot parse. */
export const UNPARSED_EXTENSION = /\.(?:txt|org|html?|pdf|docx?|ipynb|qmd)$/i;

/** Lists the files that a path with no extension may refer to. */
export function withEachExtension(page: string): string[] {
  return ALL_EXTENSIONS.map((extension) => `${page}.${extension}`);
}

export function isDocument(path: string): boolean {
  return PARSED_EXTENSION.test(path) || UNPARSED_EXTENSION.test(path);
}

const BY_EXTENSION = new Map(FORMATS.flatMap((entry) => entry.extensions.map((extension) => [`.${extension}`, entry])));

function entryFor(path: string): (typeof FORMATS)[number] {
  // Fast path for the usual case, since this runs for every record in every run.
  if (path.endsWith('.md')) return FORMATS[0];
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')).toLowerCase()) ?? FORMATS[0];
}

/** Returns the format for the file's extension. Any other file, such as source code, is treated as Markdown. */
export function formatOf(path: string): Format {
  return entryFor(path).load();
}

/** Returns a name for the file's format (its main extension), without loading the format's code. */
export function formatNameOf(path: string): string {
  return entryFor(path).extensions[0];
}

/** A sample Sphinx link to a page by name. Pass it as the `model` of `Writer.link` to get this syntax. */
export const PAGE_LINK = ':doc:`label <page>`';

/** True if links in this file may omit the target's extension, or be relative to the site's root. */
export function linksByPage(path: string): boolean {
  return formatNameOf(path) !== DEFAULT_EXTENSION;
}

/** Matches a Middleman source file such as `page.html.md`, whose name gives the URL of the built page. */
export const PAGE_ENDING = /\.html\.md(?:\.erb)?$/i;

const TEMPLATE_ENDING = /(?<=\.html)\.md\.erb$/i;

/**
 * Returns the path to write in a link. Between ERB templates that is the built page (`page.html`), because a template
 * is read only on its site, which does not convert source file names to page names.
 */
export function linkedAs(from: string, path: string): string {
  return TEMPLATE_ENDING.test(from) ? path.replace(TEMPLATE_ENDING, '') : path;
}
