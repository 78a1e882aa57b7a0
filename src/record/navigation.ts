import { saysGenerated } from '../base/generated.js';
import { cleanPath } from '../base/paths.js';
import { matchesIn } from '../base/patterns.js';
import { EXTENSIONS } from '../formats/registry.js';
import { NormalizedSource } from '../formats/source.js';
import type { IndexEntry, PageFacts } from './facts.js';
import { waiversInText } from './waivers.js';

// Reads which pages a documentation site lists in its navigation. The config file is searched as text, and never run.

/**
 * `mkdocs` lists pages by file path, in YAML. `sidebar` is for other generators, which list pages by id or address in
 * the strings of a script or a JSON file.
 */
export type NavigationKind = 'mkdocs' | 'sidebar';

const NAV = /^(?:nav|pages)[ \t]*:.*(?:\r?\n(?:[ \t#-].*)?)*/m;
const DOCS_DIR = /^docs_dir[ \t]*:[ \t]*["']?([^"'#\r\n]*)/m;
const PAGE_IN_YAML = new RegExp(
  String.raw`(?<=(?:^[ \t#]{0,80}-|:|[[,])[ \t]{0,40}["']?)[^\s"'#:,[\]{}-][^\r\n"':,[\]{}]{0,300}?\.(?:${EXTENSIONS})(?=["',\]}]|[ \t]{0,40}(?:#|$))`,
  'gm',
);
/** Matches a wildcard or `...` in the navigation. A plug-in adds pages there, so the list is not complete. */
const WILDCARD_ENTRY = /^[ \t]*-[ \t]+["']?\.\.\.|^[^#\n]*\*/m;
const STRING = /(?<=["'`])[^\s"'`](?:[^\r\n"'`]{0,300})(?=["'`](?![ \t]{0,9}:))/g;
const AFTER_LABEL_KEY = /(?:label|text|title|group)["']?[ \t]*:[ \t]*["'`]$/;
const COMMENTED_OUT = /^[ \t]*(?:#|\/\/|\/?\*)/;

export function readNavigation(written: string, kind: NavigationKind): PageFacts {
  const source = new NormalizedSource(written);
  const { text } = source;
  const nav = kind === 'mkdocs' ? NAV.exec(text) : { 0: text, index: 0 };
  if (!nav || (kind === 'mkdocs' && WILDCARD_ENTRY.test(nav[0]))) return {};
  const top = kind === 'mkdocs' ? cleanPath(DOCS_DIR.exec(text)?.[1]?.trim() ?? 'docs') : undefined;
  const entries: IndexEntry[] = [];
  const links: IndexEntry[] = [];
  for (const { 0: url, index: start } of matchesIn(text, kind === 'mkdocs' ? PAGE_IN_YAML : STRING)) {
    const range = source.rangeOf({ start, end: start + url.length });
    const before = text.slice(Math.max(start - range.column + 1, start - 200), start);
    if (kind === 'sidebar' && AFTER_LABEL_KEY.test(before)) continue;
    const isEntry = start >= nav.index && start < nav.index + nav[0].length && !COMMENTED_OUT.test(before);
    // A page that is named outside the navigation, such as in a comment, was left out on purpose. Keep it in `links`.
    (isEntry ? entries : links).push({ url, ...range });
  }
  const index = { marked: false, hasMarkers: false, freezesRecords: false, entries, top };
  return { links, waivers: waiversInText(source), index: { ...index, isGenerated: saysGenerated(text) || undefined } };
}
