import { escapeRegExp } from '../../base/patterns.js';
import { isDocument } from '../../formats/registry.js';

const COMMENT = /^[ \t]*(?:\/\/|\/?\*\s|\/\*{2}|#(?![a-z[!])|--\s|;;).*|\s(?:\/\/|#) .*/gm;

/** `Vault.seal` and `TestVault::test_seal` have two. */
export function partsOf(symbol: string): string[] {
  return symbol.split(/::|[.#]/);
}

/** Whether the file has each part of the symbol, in any language. A comment may outlive what it speaks of. */
export function holdsSymbol(path: string, text: string, symbol: string): boolean {
  const code = isDocument(path) ? text : text.replace(COMMENT, '');
  const joins = symbol.includes('-') || /(?:^|\/)Makefile$/.test(path) ? String.raw`[\w$-]` : String.raw`[\w$]`;
  return partsOf(symbol).every((part) =>
    new RegExp(`(?<!${joins})${escapeRegExp(part)}(?!${joins})`, isDocument(path) ? 'i' : '').test(code),
  );
}
