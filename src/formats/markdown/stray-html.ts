import type MarkdownIt from 'markdown-it';
import type StateCore from 'markdown-it/lib/rules_core/state_core.mjs';
import type Token from 'markdown-it/lib/token.mjs';
import { codeBlock, escapeHtml, withStrayTagsAsText } from '../html.js';
import { NAMESPACED_NAME, strayTags } from '../tags.js';

// A markdown-it plugin that escapes tags which are meant as text. It checks each passage separately, before the
// renderer's own tags are mixed with the author's.

const RAW_TEXT_ELEMENT = /^<(?:script|style|textarea)\b/i;

/**
 * Reclassifies an HTML block that starts with a stray tag: as a code sample if all its tags are stray, or else as a
 * paragraph.
 */
function reopenBlocks(state: StateCore): void {
  state.tokens = state.tokens.flatMap((token) => {
    if (token.type !== 'html_block' || token.nesting) return token;
    const text = token.content.trim();
    const strays = strayTags(text, true);
    const isSample = /\n\s*<[^<>]*>$/.test(text.slice(-300)) && strays.length === text.split('<').length - 1;
    if (strays[0]?.start !== 0) token.content = withStrayTagsAsText(token.content);
    else if (isSample || RAW_TEXT_ELEMENT.test(text)) token.content = codeBlock(text);
    else {
      const inline = Object.assign(new state.Token('inline', '', 0), { content: text, children: [] });
      return [new state.Token('paragraph_open', 'p', 1), inline, new state.Token('paragraph_close', 'p', -1)];
    }
    return token;
  });
}

/** Returns a token's text for `strayTags` to inspect. A `<` that is not part of an HTML token is replaced. */
function textForTagScan({ type, content }: Token): string {
  if (type === 'html_inline') return content;
  return type.endsWith('break') ? '\n' : content.replaceAll('<', '‹');
}

function escapeInSentences({ tokens }: StateCore): void {
  for (const { children, content } of tokens) {
    if (!children || !content.includes('<')) continue;
    const pieces = children.map(textForTagScan);
    const strays = new Set(strayTags(pieces.join(''), false).map(({ start }) => start));
    let offset = 0;
    for (const [order, token] of children.entries()) {
      if (token.type === 'html_inline' && strays.has(offset)) token.content = escapeHtml(token.content);
      offset += pieces[order]?.length ?? 0;
      const [words, closing] =
        token.markup === 'autolink' && token.nesting > 0 ? children.slice(order + 1, order + 3) : [];
      if (!words || !closing || !NAMESPACED_NAME.test(words.content)) continue;
      Object.assign(token, { type: 'html_inline', content: '&lt;' });
      Object.assign(closing, { type: 'text', content: '>' });
    }
  }
}

export function strayHtml(parser: MarkdownIt): void {
  parser.core.ruler.after('block', 'reopenBlocks', reopenBlocks);
  parser.core.ruler.push('escapeInSentences', escapeInSentences);
}
