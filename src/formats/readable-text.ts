import { matchAt } from '../base/patterns.js';
import { applySplices, type Span, type Splice, shifted, spansOf } from '../base/spans.js';
import { fullPlainText, type Inline } from './inline.js';
import { NAMESPACED_NAME, strayTags } from './tags.js';

/**
 * A zero-width space, used as padding to keep offsets when a mark is replaced by a shorter one. It is safe to remove
 * later, because a `NormalizedSource` never contains one.
 */
const PADDING = '\u200b';

const SUBSTITUTIONS = /^(?:\s*(?:\|\w[\w -]{0,60}\||\{\w[\w-]{0,60}\}))+\s*$/;
const TAG_OR_COMMENT = /\s*(?:<!--[\s\S]*?-->|<(?:[^<>"]|"[^"]{0,999}"){1,999}>)/y;
/** Matches text that starts with an MDX component, such as `<Note>`. Such tags wrap the text and are not part of it. */
const OPENS_WITH_COMPONENT = /^<\/?[A-Z][a-z][\w.]*(?:\s[^<>]*)?>(?! \p{Ll}|[.,:;])/u;
const COMPONENT = /^<\/?[A-Z][a-z]/;

/** Finds the HTML tags that are masked in the visible text, except those inside a comment, an image or struck text. */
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

/** Restores to the visible text what was mistaken for HTML or a link, such as `<env>` or `Optional<User>`. */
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
  const isInComponent = OPENS_WITH_COMPONENT.test(text);
  const shown = [
    ...tags.filter((tag) => strays.has(tag.start) && !(isInComponent && COMPONENT.test(tag.text))),
    ...links
      .map((link) => written(shifted(link, -offset)))
      .filter((link) => link.text[0] === '<' && NAMESPACED_NAME.test(link.text.slice(1))),
  ];
  return shown.length ? { ...inline, visible: applySplices(visible, shown) } : inline;
}

const MAY_HAVE_SUBSTITUTION_OR_SUPERSCRIPT = /[<|{]|:sup:/;
const SUPERSCRIPT_OPENING = /^(?:<sup>| ?:sup:)$/;

/**
 * Restores substitutions (`|name|`) and attribute references (`{name}`) to the visible text, and marks a superscript
 * with `^`.
 */
function withSubstitutions(inline: Inline): Inline {
  const { text, visible } = inline;
  if (!MAY_HAVE_SUBSTITUTION_OR_SUPERSCRIPT.test(text)) return inline;
  const shown = visible.replace(/\s{3,}/g, (blank, at: number) => {
    const hidden = text.slice(at, at + blank.length);
    if (SUPERSCRIPT_OPENING.test(hidden)) return '^'.padEnd(blank.length, PADDING);
    return hidden.length < 300 && SUBSTITUTIONS.test(hidden) ? hidden : blank;
  });
  return { ...inline, visible: shown };
}

/**
 * Matches bold text, even if it is long, contains other emphasis, or has no spaces around it (as in Japanese). Does not
 * match the `**` of a glob.
 */
const STRONG = /(?<![\\/*])(\*\*_?)(?![\s/*])(.{1,2000}?)(?<![\s/\\])(_?\*\*)(?![*/])/gs;

export function readableText(inline: Inline): string {
  const shown = withSubstitutions(withStrayTags(inline));
  const blank = (marks: string): string => PADDING.repeat(marks.length);
  const visible = shown.visible.replace(
    STRONG,
    (_, opening, words, closing) => blank(opening) + words + blank(closing),
  );
  return fullPlainText({ ...shown, visible }).replace(/\\(?=\^\u200b)|\u200b/g, '');
}
