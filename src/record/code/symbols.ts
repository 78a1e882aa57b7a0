import { escapeRegExp } from '../../base/patterns.js';
import { isDocument } from '../../formats/registry.js';

/** Only one that opens a line, since a glob in a string has the same marks. It ends before the next, to stay linear. */
const BLOCK_COMMENT = /^[ \t]*\/\*(?:(?!\/\*)[\s\S])*?\*\//gm;
const LINE_COMMENT = /^[ \t]*(?:\/\/|\/?\*[ \t]|\/\*{2}|#(?![a-z[!])|--\s|;;).*|\s(?:\/\/|#) .*/gm;

/** `Vault.seal` and `TestVault::test_seal` have two. */
export function partsOf(symbol: string): string[] {
  return symbol.split(/::|[.#]/);
}

/** Whether the file has each part of the symbol, in any language. A comment may outlive what it speaks of. */
export function holdsSymbol(path: string, text: string, symbol: string): boolean {
  const code = isDocument(path) ? text : text.replace(BLOCK_COMMENT, '').replace(LINE_COMMENT, '');
  const joins = symbol.includes('-') || /(?:^|\/)Makefile$/.test(path) ? String.raw`[\w$-]` : String.raw`[\w$]`;
  return partsOf(symbol).every((part) =>
    new RegExp(`(?<!${joins})${escapeRegExp(part)}(?!${joins})`, isDocument(path) ? 'i' : '').test(code),
  );
}
