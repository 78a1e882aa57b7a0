import type { Span } from '../../base/spans.js';
import type { SearchedMarkup } from '../hidden.js';

const TAG =
  /\{%-?\s{0,4}(comment|endcomment|if|elsif|else|endif|unless|endunless|case|endcase|for|endfor)\b((?:[^%{]|%(?!\})){0,500})%\}/g;

const FALSE_CONDITION = /^\s+false\s*-?$/;

/** Finds Liquid comments (which can nest) and branches under `if false`. A tag with no end tag hides nothing. */
export function hiddenByLiquid({ text, isCode }: SearchedMarkup): Span[] {
  const hidden: Span[] = [];
  const comments: number[] = [];
  const open: { start: number; isFalse: boolean; branch?: Span & { name: string } }[] = [];
  for (const { 0: tag, 1: name = '', 2: argument = '', index: start } of text.matchAll(TAG)) {
    const end = start + tag.length;
    if (name === 'endcomment' && comments.length) hidden.push({ start: comments.pop() ?? start, end });
    else if (isCode(start) || name === 'endcomment') continue;
    else if (name === 'comment') comments.push(start);
    else if (name.startsWith('els')) {
      const block = open.at(-1);
      if (block) block.branch ??= { name, start, end };
    } else if (name.startsWith('end')) {
      const block = open.pop();
      if (!block?.isFalse) continue;
      const { branch } = block;
      if (branch?.name === 'elsif') hidden.push({ start: block.start, end: branch.start });
      else hidden.push({ start: block.start, end: branch?.end ?? end }, { start, end });
    } else open.push({ start, isFalse: name === 'if' && FALSE_CONDITION.test(argument) });
  }
  return hidden;
}
