import { once } from '../base/collections.js';
import { type Inline, quotedText } from './inline.js';

/** Keeps the offsets where a mark gives way to a shorter one. A `Source` has none of its own. */
const NOTHING = '\u200b';

const HTML =
  /^(?:a|abbr|b|blockquote|br|center|cite|code|dd|del|details|div|dl|dt|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|pre|q|s|samp|small|span|strike|strong|sub|summary|table|t[dhrt]|tbody|thead|u|ul|var|wbr)$/;
const STAND_INS = /^(?:\s*(?:<[a-z][\w., -]{0,60}>|\|\w[\w -]{0,60}\||\{\w[\w-]{0,60}\}))+\s*$/i;

/**
 * Shows again what a page hides or fills in, and a sentence needs: `<env>`, `Optional<User>`, and the names of
 * substitutions and attributes. A superscript gets a caret.
 */
function withStandIns(inline: Inline): Inline {
  const { text, visible } = inline;
  if (!/[<|{]|:sup:/.test(text)) return inline;
  const closed = once(() => new Set(Array.from(text.matchAll(/<\/([\w-]+)>/g), ([, name]) => name)));
  const shown = visible.replace(/\s{3,}/g, (blank, at: number) => {
    const hidden = text.slice(at, at + blank.length);
    if (/^(?:<sup>| ?:sup:)$/.test(hidden)) return '^'.padEnd(blank.length, NOTHING);
    const tag = /^\s*<([\w-]+)/.exec(hidden)?.[1];
    const isElement = tag !== undefined && (HTML.test(tag) || closed().has(tag));
    return hidden.length < 300 && !isElement && STAND_INS.test(hidden) ? hidden : blank;
  });
  return { ...inline, visible: shown };
}

/** Also where it is long, holds more emphasis, or stands in a script with no spaces. A glob is none. */
const STRONG = /(?<![\\/*])(\*\*_?)(?![\s/*])(.{1,2000}?)(?<![\s/\\])(_?\*\*)(?![*/])/gs;

export function readableText(inline: Inline): string {
  const shown = withStandIns(inline);
  const blank = (marks: string): string => NOTHING.repeat(marks.length);
  const visible = shown.visible.replace(
    STRONG,
    (_, opening, words, closing) => blank(opening) + words + blank(closing),
  );
  return quotedText({ ...shown, visible }).replace(/\\(?=\^\u200b)|\u200b/g, '');
}
