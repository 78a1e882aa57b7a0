import { spanOfMatch } from '../../base/spans.js';
import type { Embed } from '../format.js';
import type { Inline } from '../inline.js';

// Finds the syntax that site generators add to Markdown: callouts, template tags, elements and images.

const CALLOUT = String.raw`\[![a-z]+\][-+]?|(?<=^[ \t]{0,8})(?::{3,}[ \t]*[a-z]*(?![:\w])|(?:!!!|\?\?\?\+?)[ \t]+[a-z]+)`;
const TEMPLATE_TAG = String.raw`\{%[^%]{0,500}%\}|<%[^%]{0,500}%>|\{\{[<%][^{}]{0,500}\}\}|\{\{-?\s*\w*\.\w[^{}]{0,500}\}\}`;
const ELEMENT_OR_IMAGE = String.raw`<[a-z][\w.-]*\s[^<>]{0,1000}>|!\[[^\]]{0,300}\](?:\([^()]{0,1000}\)|\[[^\]]{0,100}\])`;
const EMBED = new RegExp(
  `<!--[^<>]{0,2000}-->|~~[^~]{1,2000}~~|(${CALLOUT})|(${TEMPLATE_TAG})|(${ELEMENT_OR_IMAGE})`,
  'gim',
);

export function embedsIn({ start, text }: Inline): Embed[] {
  if (!/[[{<!?]|:::/.test(text)) return [];
  return [...text.slice(0, 4000).matchAll(EMBED)].flatMap((found): Embed | [] => {
    const [, callout, tag, shown] = found;
    const kind = callout ? 'frame' : tag ? 'computed' : shown && 'shown';
    return kind ? { kind, ...spanOfMatch(found, start) } : [];
  });
}
