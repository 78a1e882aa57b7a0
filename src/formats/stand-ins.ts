import { matchAt } from '../base/patterns.js';
import { applySplices, type Span, type Splice, shifted, spansOf } from '../base/spans.js';
import { type Inline, quotedText } from './inline.js';
import { NO_ADDRESS, strayTags } from './tags.js';

/** Keeps the offsets where a mark gives way to a shorter one. A `Source` has none of its own. */
const NOTHING = '\u200b';

const STAND_INS = /^(?:\s*(?:\|\w[\w -]{0,60}\||\{\w[\w-]{0,60}\}))+\s*$/;
const TAG_OR_COMMENT = /\s*(?:<!--[\s\S]*?-->|<(?:[^<>"]|"[^"]{0,999}"){1,999}>)/y;
/** In MDX these are components, which frame the text and are no part of it. */
const OPENS_WITH_COMPONENT = /^<\/?[A-Z][a-z][\w.]*(?:\s[^<>]*)?>(?! \p{Ll}|[.,:;])/u;
const COMPONENT = /^<\/?[A-Z][a-z]/;

/** The tags that were blanked for being tags, and not with a comment, an image or struck text. */
function blankedTags({ text, visible }: Inline): Span[] {
  return spansOf(visible, /\s{3,}/g).flatMap(({ start, end }) => {
    const run = text.slice(start, end);
    const tags: Span[] = [];
    for (let at = 0, tag = matchAt(TAG_OR_COMMENT, run, at); tag; tag = matchAt(TAG_OR_COMMENT, run, at)) {
      const from = at + tag[0].indexOf('<');
      at += tag[0].length;
      tags.push({ start: start + from, end: start + at });
    }
    return tags;
  });
}

/** Shows again the text in angle brackets that was read as HTML or as a link: `<env>`, `Optional<User>`. */
export function withStrayTags(inline: Inline): Inline {
  const { start: offset, text, visible, links } = inline;
  if (!text.includes('<')) return inline;
  const written = ({ start, end }: Span): Splice => ({ start, end, text: text.slice(start, end) });
  const tags = blankedTags(inline).map(written);
  const strays = new Set(
    strayTags(applySplices(visible, tags), /^<[^<>]*>\s*\S|^<\//.test(text) || !visible.trim()).map(
      ({ start }) => start,
    ),
  );
  const isFramed = OPENS_WITH_COMPONENT.test(text);
  const shown = [
    ...tags.filter((tag) => strays.has(tag.start) && !(isFramed && COMPONENT.test(tag.text))),
    ...links
      .map((link) => written(shifted(link, -offset)))
      .filter((link) => link.text[0] === '<' && NO_ADDRESS.test(link.text.slice(1))),
  ];
  return shown.length ? { ...inline, visible: applySplices(visible, shown) } : inline;
}

/** Shows the names of substitutions and attributes, which a page fills in. A superscript gets a caret. */
function withStandIns(inline: Inline): Inline {
  const { text, visible } = inline;
  if (!/[<|{]|:sup:/.test(text)) return inline;
  const shown = visible.replace(/\s{3,}/g, (blank, at: number) => {
    const hidden = text.slice(at, at + blank.length);
    if (/^(?:<sup>| ?:sup:)$/.test(hidden)) return '^'.padEnd(blank.length, NOTHING);
    return hidden.length < 300 && STAND_INS.test(hidden) ? hidden : blank;
  });
  return { ...inline, visible: shown };
}

/** Also where it is long, holds more emphasis, or stands in a script with no spaces. A glob is none. */
const STRONG = /(?<![\\/*])(\*\*_?)(?![\s/*])(.{1,2000}?)(?<![\s/\\])(_?\*\*)(?![*/])/gs;

export function readableText(inline: Inline): string {
  const shown = withStandIns(withStrayTags(inline));
  const blank = (marks: string): string => NOTHING.repeat(marks.length);
  const visible = shown.visible.replace(
    STRONG,
    (_, opening, words, closing) => blank(opening) + words + blank(closing),
  );
  return quotedText({ ...shown, visible }).replace(/\\(?=\^\u200b)|\u200b/g, '');
}
