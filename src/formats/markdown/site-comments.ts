import type { LeafBlock } from '../outline.js';

// Blanks out the comments of MDX, Liquid, kramdown and ERB, and ERB's statements. They may contain blank lines and
// whole blocks, so they must be removed before the blocks are parsed.

export const MDX_COMMENT = { opening: String.raw`(?<![\w/])\{\s{0,4}/\*(?![./])|\{/\*\s`, closing: /\*\/\s{0,4}\}/g };
export const JEKYLL_COMMENTS = [
  { opening: String.raw`\{%-?\s{0,4}#`, closing: /%\}/g },
  { opening: String.raw`\{::comment\}`, closing: /\{:\/(?:comment)?\}/g },
];
const SITE_COMMENTS = [
  MDX_COMMENT,
  { opening: String.raw`\{%-?\s{0,4}comment\s{0,4}-?%\}`, closing: /\{%-?\s{0,4}endcomment\s{0,4}-?%\}/g },
  ...JEKYLL_COMMENTS,
  { opening: String.raw`<%-?[#\s]`, closing: /%>/g },
];
export const CODE_SPAN = String.raw`(?<!\x60)(\x60{1,3})(?:[^\x60\n]|\n(?![ \t\r]*\n)){1,500}\1`;
const OPENING = new RegExp([CODE_SPAN, ...SITE_COMMENTS.map(({ opening }) => `(${opening})`)].join('|'), 'g');

export const MAY_HOLD_SITE_COMMENT = /\{(?:\s{0,4}\/\*|%|::)|<%/;

/**
 * Replaces a comment with spaces. If text follows on its last line, that line starts with a no-break space, so that the
 * text does not become an indented code block.
 */
function blanked(comment: string, isFollowed: boolean): string {
  const blank = comment.replace(/[^\r\n]/g, ' ');
  const lastLine = blank.lastIndexOf('\n') + 1;
  return isFollowed ? `${blank.slice(0, lastLine)}\u00a0${blank.slice(lastLine + 1)}` : blank;
}

/** Replaces site generators' comments with spaces, keeping all offsets. `blocks` are those of the original text. */
export function withoutSiteComments(text: string, blocks: readonly LeafBlock[], from: number): string {
  const code = blocks.filter(({ kind }) => kind === 'code');
  const unclosed = new Set<RegExp>();
  let [kept, next] = ['', 0];
  OPENING.lastIndex = from;
  for (let found = OPENING.exec(text); found; found = OPENING.exec(text)) {
    const { index } = found;
    while ((code[next]?.end ?? Infinity) <= index) next++;
    const closing = SITE_COMMENTS[found.slice(2).findIndex(Boolean)]?.closing;
    if (!closing || unclosed.has(closing) || (code[next]?.start ?? Infinity) < index) continue;
    closing.lastIndex = OPENING.lastIndex;
    if (!closing.test(text)) unclosed.add(closing);
    else {
      const end = closing.lastIndex;
      kept +=
        text.slice(kept.length, index) + blanked(text.slice(index, end), /^[ \t]*\S/.test(text.slice(end, end + 20)));
      OPENING.lastIndex = end;
    }
  }
  return kept + text.slice(kept.length);
}
