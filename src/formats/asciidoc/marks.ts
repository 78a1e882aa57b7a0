import type { Span } from '../../base/spans.js';
import { LABEL_URL_PREFIX } from '../inline.js';
import { type InlineMark, mergeMarks } from '../marks.js';

type AsciiDocLink = Span & { url: string; label: Span };

const BRACKETS = String.raw`\[(?<text>(?:\\\]|[^[\]]|\[[^[\]]{0,100}\]){0,400})\]`;
const MACRO = String.raw`(?:(?<macro>xref|link):(?<target>(?!:)[^\s[][^[\n]{0,400})|(?<![\w/])(?<address>(?:https?://|\{[\w-]{1,60}\})[^\s[\]]{0,500}))${BRACKETS}`;
const CROSS_REFERENCE = String.raw`<<(?<id>[\p{L}\w#/.:{][^<>,]{0,300})(?:,(?<words>[^<>]{0,400}))?>>`;
/** Matches passthrough text, and delimited code blocks (which reach the inline scanner only inside a table cell). */
const PASSED_THROUGH = [
  String.raw`\+{3}(?:[^+]|\+(?!\+\+)){1,2000}\+{3}|\$\$[^$]{1,2000}\$\$|(?<![\w+:])\+{1,2}(?=[^\s+])[^+]{1,2000}(?<=\S)\+{1,2}(?![\w+])`,
  String.raw`\bpass:[a-z,]{0,20}\[(?:\\\]|[^\]]){0,2000}\]`,
  String.raw`^(?:-{4,}|\.{4,})\r?\n(?:(?!-{4}|\.{4}).*\r?\n){0,200}(?:-{4,}|\.{4,})`,
].join('|');
const CODE = String.raw`(?<code>\x60\x60[^\x60]{1,2000}\x60\x60|(?<![\w"'])\x60(?=\S)[^\x60]{1,2000}(?<=\S)\x60(?![\w"'])|${PASSED_THROUGH})`;
const UNSHOWN = [
  '^//(?!/).*',
  String.raw`\[\.?(?:line-through|strike|del)\](?:#{1,2}[^#]{1,2000}#{1,2}|\*{1,2}[^*]{1,2000}\*{1,2}|_{1,2}[^_]{1,2000}_{1,2})`,
  String.raw`\[\[[\w:.-]{1,200}(?:,[^[\]]{0,200})?\]\]`,
  String.raw`(?:image|icon|anchor|footnote|indexterm):(?!:)[^\s[]{0,400}\[[^[\]]{0,1000}\]`,
].join('|');
const ROLE = String.raw`(?<role>\[[\w. -]{1,60}\](?:#{1,2}(?=(?<styled>[^#]{1,500})#)|(?=[*_])))`;
const MARKUP = new RegExp(
  [
    String.raw`\\(?:xref:|link:|<<|[{\x60])`,
    CODE,
    `(?<unshown>${UNSHOWN})`,
    MACRO,
    CROSS_REFERENCE,
    ROLE,
    String.raw`\{(?<attribute>[\w-]{1,60})\}`,
  ].join('|'),
  'gmu',
);

/** Attributes that Asciidoctor sets by itself, such as `docdate` and `author`. */
const BUILT_IN = /^(?:(?:doc|local|rev)(?:date|time|datetime|year|number|title|name)|authors?|email)$/;

export function withAttributes(text: string, attributes: ReadonlyMap<string, string>): string {
  return text.replace(/\{([\w-]{1,60})\}/g, (written, name: string) => attributes.get(name.toLowerCase()) ?? written);
}

function linkIn({ 0: written, index: start, groups = {} }: RegExpExecArray): AsciiDocLink | undefined {
  const { macro, target, address, id, text, words } = groups;
  const named = (target ?? address ?? id)?.trim();
  if (!named) return undefined;
  const end = start + written.length;
  const shown = (text ?? words ?? '').replace(/\^$|,\s*\w+=.*/s, '');
  const from = shown ? end - (id ? 2 : 1) - (text ?? words ?? '').length : start + written.indexOf(named);
  // A cross reference with no `#` and no extension names an anchor, which may be on any page of the same book.
  const isAnchor = (id || macro === 'xref') && !/#|\.[a-z]{2,8}$/.test(named);
  const url = isAnchor ? LABEL_URL_PREFIX + named.toLowerCase() : named.replace(/^\+\+|\+\+$|#$/g, '');
  return { start, end, url, label: { start: from, end: from + (shown || named).length } };
}

export function linksIn(text: string): AsciiDocLink[] {
  return /[[<]/.test(text) ? [...text.matchAll(MARKUP)].flatMap((found) => linkIn(found) ?? []) : [];
}

export function asciiDocMarks(
  text: string,
  attributes: ReadonlyMap<string, string>,
  isOwnAnchor: (id: string) => boolean,
): InlineMark[] {
  if (!/[[<`{+$]|\/\/|[-.]{4}/.test(text)) return [];
  const marks = [...text.matchAll(MARKUP)].flatMap((found): InlineMark[] => {
    const { 0: written, index: start, groups: { code, unshown, role, styled, attribute } = {} } = found;
    const end = start + written.length;
    const link = linkIn(found);
    if (link) {
      const url =
        link.url.startsWith(LABEL_URL_PREFIX) && isOwnAnchor(link.url.slice(LABEL_URL_PREFIX.length))
          ? '#'
          : withAttributes(link.url, attributes);
      // `{name}[text]` counts as a link only if the attribute expands to a URL. An unset attribute could be anything.
      return written[0] === '{' && !url.startsWith('http') ? [] : [{ kind: 'link', ...link, url, defined: false }];
    }
    const hidden = (from: number, to: number): InlineMark => ({ kind: 'hidden', start: from, end: to });
    if (code && /^`\+.+\+`$/s.test(code))
      return [hidden(start, start + 2), { kind: 'code', start: start + 2, end: end - 2 }, hidden(end - 2, end)];
    if (code) return [{ kind: 'code', start, end }];
    if (role && styled) return [hidden(start, end), hidden(end + styled.length, end + styled.length + 1)];
    const isSet = attribute !== undefined && (attributes.has(attribute.toLowerCase()) || BUILT_IN.test(attribute));
    return unshown || role || isSet ? [hidden(start, end)] : [];
  });
  return mergeMarks(marks, []);
}
