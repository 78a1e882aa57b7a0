import { saysGenerated } from '../base/generated.js';
import { cleanPath } from '../base/paths.js';
import { matchesIn } from '../base/patterns.js';
import { EXTENSIONS } from '../formats/registry.js';
import { Source } from '../formats/source.js';
import type { IndexEntry, PageFacts } from './facts.js';
import { waiversInText } from './waivers.js';

// The pages that a site's navigation names. A config is searched as text, and never run.

/** MkDocs names a page by its file, in YAML. The others name it by an id or an address, in a string of a script or of JSON. */
export type NavigationKind = 'mkdocs' | 'sidebar';

const NAV = /^(?:nav|pages)[ \t]*:.*(?:\r?\n(?:[ \t#-].*)?)*/m;
const DOCS_DIR = /^docs_dir[ \t]*:[ \t]*["']?([^"'#\r\n]*)/m;
const PAGE_IN_YAML = new RegExp(
  String.raw`(?<=(?:^[ \t#]{0,80}-|:|[[,])[ \t]{0,40}["']?)[^\s"'#:,[\]{}-][^\r\n"':,[\]{}]{0,300}?\.(?:${EXTENSIONS})(?=["',\]}]|[ \t]{0,40}(?:#|$))`,
  'gm',
);
/** Plug-ins fill in the pages that a wildcard, or `...`, stands for. */
const FILLED_IN = /^[ \t]*-[ \t]+["']?\.\.\.|^[^#\n]*\*/m;
const STRING = /(?<=["'`])[^\s"'`](?:[^\r\n"'`]{0,300})(?=["'`](?![ \t]{0,9}:))/g;
const LABEL = /(?:label|text|title|group)["']?[ \t]*:[ \t]*["'`]$/;
const COMMENTED_OUT = /^[ \t]*(?:#|\/\/|\/?\*)/;

export function readNavigation(written: string, kind: NavigationKind): PageFacts {
  const source = new Source(written);
  const { text } = source;
  const nav = kind === 'mkdocs' ? NAV.exec(text) : { 0: text, index: 0 };
  if (!nav || (kind === 'mkdocs' && FILLED_IN.test(nav[0]))) return {};
  const top = kind === 'mkdocs' ? cleanPath(DOCS_DIR.exec(text)?.[1]?.trim() ?? 'docs') : undefined;
  const entries: IndexEntry[] = [];
  const links: IndexEntry[] = [];
  for (const { 0: url, index: start } of matchesIn(text, kind === 'mkdocs' ? PAGE_IN_YAML : STRING)) {
    const range = source.rangeOf({ start, end: start + url.length });
    const before = text.slice(Math.max(start - range.column + 1, start - 200), start);
    if (kind === 'sidebar' && LABEL.test(before)) continue;
    const isEntry = start >= nav.index && start < nav.index + nav[0].length && !COMMENTED_OUT.test(before);
    // A page that is named anywhere else, as in a comment, is left out on purpose.
    (isEntry ? entries : links).push({ url, ...range });
  }
  const index = { marked: false, hasMarkers: false, freezesRecords: false, entries, top };
  return { links, waivers: waiversInText(source), index: { ...index, isGenerated: saysGenerated(text) || undefined } };
}
