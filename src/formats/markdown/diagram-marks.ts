// Diagram syntaxes other than code fences. Each has an opening and a closing pattern, with no capturing groups.

const ATTRIBUTES = '[^<>]{0,500}';

export const MERMAID_ELEMENT = {
  opening: String.raw`<(?:div|pre)\s(?:${ATTRIBUTES}\s)?class(?:Name)?=(?:["'](?:[\w -]{0,200} )?)?mermaid(?![\w-])${ATTRIBUTES}>`,
  closing: '</(?:div|pre)>',
};

/** Hugo's `{{< mermaid >}}` shortcode. */
export const MERMAID_SHORTCODE = {
  opening: String.raw`\{\{[<%] ?mermaid\b[^{}]{0,500}\}\}`,
  closing: String.raw`\{\{[<%] ?/ ?mermaid ?[>%]\}\}`,
};

/** Azure DevOps and MyST put a diagram between colons. */
export const colonFence = (name: string): { opening: string; closing: string } => ({
  opening: String.raw`(?<!:):{3,}[ \t]{0,9}\{?(?:${name})\b`,
  closing: '(?<!\\S):{3,}[ \\t]*$',
});
