const BLOCK_TAGS =
  'address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|' +
  'fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|' +
  'menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|' +
  'track|ul';
const ATTRIBUTE = String.raw`\s+[a-z_:][\w.:-]*(?:\s*=\s*(?:[^\s"'=<>\x60]+|'[^']*'|"[^"]*"))?`;
const LONE_TAG = new RegExp(String.raw`^(?:<[a-z][a-z\d-]*(?:${ATTRIBUTE})*\s*/?>|</[a-z][a-z\d-]*\s*>)\s*$`, 'i');

export type HtmlEnd = RegExp | 'blank-line';

const KINDS: [opens: RegExp, ends: HtmlEnd][] = [
  [/^<(?:pre|script|style|textarea)(?:[\s>]|$)/i, /<\/(?:pre|script|style|textarea)>/i],
  [/^<!--/, /-->/],
  [/^<\?/, /\?>/],
  [/^<!\[CDATA\[/, /\]\]>/],
  [/^<![a-z]/i, />/],
  [new RegExp(`^</?(?:${BLOCK_TAGS})(?:\\s|/?>|$)`, 'i'), 'blank-line'],
];

/**
 * Returns the end condition of the HTML block that this line opens, for CommonMark's seven kinds of HTML block.
 * Undefined if the line opens none.
 */
export function htmlBlockEnd(line: string, inParagraph: boolean): HtmlEnd | undefined {
  const known = KINDS.find(([opens]) => opens.test(line));
  if (known) return known[1];
  return !inParagraph && line.length < 10_000 && LONE_TAG.test(line) ? 'blank-line' : undefined;
}
