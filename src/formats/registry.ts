import { once } from '../base/collections.js';
import { escapeRegExp } from '../base/patterns.js';
import { asciiDocFormat } from './asciidoc/format.js';
import type { Format } from './format.js';
import { markdownFormat } from './markdown/format.js';
import { rstFormat } from './rst/format.js';

/** The first extension is the one that a new file gets. A format's code loads when it is first asked for. */
const FORMATS = [
  // Middleman names a page for what it becomes, then for its markup and its template language.
  { extensions: ['md', 'markdown', 'mdx', 'md.erb', 'html.md', 'html.md.erb'], load: once(markdownFormat) },
  { extensions: ['rst'], load: once(rstFormat) },
  { extensions: ['adoc', 'asciidoc'], load: once(asciiDocFormat) },
] as const;

const ALL_EXTENSIONS = FORMATS.flatMap(({ extensions }) => extensions);
/** The extensions of the formats that are read, as alternatives for a pattern. The longest is tried first. */
export const EXTENSIONS = ALL_EXTENSIONS.toSorted((a, b) => b.length - a.length)
  .map(escapeRegExp)
  .join('|');
export const DEFAULT_EXTENSION = FORMATS[0].extensions[0];

export const READ_FORMAT = new RegExp(`\\.(?:${EXTENSIONS})$`, 'i');
/** Whatever else a record may be kept in. */
export const OTHER_FORMAT = /\.(?:txt|org|html?|pdf|docx?|ipynb|qmd)$/i;

/** The files that a path with no extension may stand for. */
export function withEachExtension(page: string): string[] {
  return ALL_EXTENSIONS.map((extension) => `${page}.${extension}`);
}

export function isDocument(path: string): boolean {
  return READ_FORMAT.test(path) || OTHER_FORMAT.test(path);
}

const BY_EXTENSION = new Map(FORMATS.flatMap((entry) => entry.extensions.map((extension) => [`.${extension}`, entry])));

function entryFor(path: string): (typeof FORMATS)[number] {
  // Asked of every record in every run.
  if (path.endsWith('.md')) return FORMATS[0];
  return BY_EXTENSION.get(path.slice(path.lastIndexOf('.')).toLowerCase()) ?? FORMATS[0];
}

/** Any other file, such as source code, is taken for the first format. */
export function formatOf(path: string): Format {
  return entryFor(path).load();
}

/** Tells the formats apart without loading any. */
export function formatNameOf(path: string): string {
  return entryFor(path).extensions[0];
}

/** A link to a page by its name alone, as a model for a `Writer`. */
export const PAGE_LINK = ':doc:`label <page>`';

/** Whether a link in this file may name a page without its extension, or from the top of its site. */
export function linksByPage(path: string): boolean {
  return formatNameOf(path) !== DEFAULT_EXTENSION;
}

/** The ending of a file that is named for the page that it becomes, so that its address is known. */
export const PAGE_ENDING = /\.html\.md(?:\.erb)?$/i;

const TEMPLATE_ENDING = /(?<=\.html)\.md\.erb$/i;

/** The path to write in a link. A template is read only on its site, where nothing turns a file's name into its page's. */
export function linkedAs(from: string, path: string): string {
  return TEMPLATE_ENDING.test(from) ? path.replace(TEMPLATE_ENDING, '') : path;
}
