import { once } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';

/** Only one that opens a line, since a glob in a string has the same marks. It ends before the next, to stay linear. */
const BLOCK_COMMENT = /^[ \t]*\/\*(?:(?!\/\*)[\s\S])*?\*\//gm;
const LINE_COMMENT = /^[ \t]*(?:\/\/|\/?\*[ \t]|\/\*{2}|#(?![a-z[!])|--\s|;;).*|\s(?:\/\/|#) .*/gm;

/** `Vault.seal` and `TestVault::test_seal` have two. */
export function partsOf(symbol: string): string[] {
  return symbol.split(/::|[.#]/);
}

/** `joins` matches a character that would make the word part of a longer one. */
function hasWord(text: string, word: string, joins: RegExp): boolean {
  for (let at = text.indexOf(word); at >= 0 && at < text.length; at = text.indexOf(word, at + 1))
    if (!joins.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}

/** Gives a test of whether the file has each part of a symbol, in any language. A comment may outlive what it speaks of. */
export function symbolTest(path: string, text: string): (symbol: string) => boolean {
  const isPage = isDocument(path);
  const code = once(() => (isPage ? text.toLowerCase() : text.replace(BLOCK_COMMENT, '').replace(LINE_COMMENT, '')));
  return (symbol) => {
    const joins = symbol.includes('-') || /(?:^|\/)Makefile$/.test(path) ? /[\w$-]/ : /[\w$]/;
    return partsOf(isPage ? symbol.toLowerCase() : symbol).every((part) => hasWord(code(), part, joins));
  };
}
