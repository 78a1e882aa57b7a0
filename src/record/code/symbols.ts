import { once } from '../../base/collections.js';
import { isDocument } from '../../formats/registry.js';

/**
 * Matches a block comment only at the start of a line, because a glob in a string has the same characters. A match
 * stops at the next comment opener, which keeps the search linear in time.
 */
const BLOCK_COMMENT = /^[ \t]*\/\*(?:(?!\/\*)[\s\S])*?\*\//gm;
const LINE_COMMENT = /^[ \t]*(?:\/\/|\/?\*[ \t]|\/\*{2}|#(?![a-z[!])|--\s|;;).*|\s(?:\/\/|#) .*/gm;

/** Splits a qualified symbol into its names. `Vault.seal` and `TestVault::test_seal` have two each. */
export function partsOf(symbol: string): string[] {
  return symbol.split(/::|[.#]/);
}

/** True if `text` contains `word` as a whole word. `joins` matches the characters that would continue the word. */
function hasWord(text: string, word: string, joins: RegExp): boolean {
  for (let at = text.indexOf(word); at >= 0 && at < text.length; at = text.indexOf(word, at + 1))
    if (!joins.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
  return false;
}

const MAKEFILE_PATH = /(?:^|\/)Makefile$/;

/**
 * Returns a function that tests whether the file contains every part of a symbol, in any programming language. Comments
 * are ignored, because a comment may still name a symbol that was deleted.
 */
export function symbolTest(path: string, text: string): (symbol: string) => boolean {
  const isPage = isDocument(path);
  const code = once(() => (isPage ? text.toLowerCase() : text.replace(BLOCK_COMMENT, '').replace(LINE_COMMENT, '')));
  return (symbol) => {
    const joins = symbol.includes('-') || MAKEFILE_PATH.test(path) ? /[\w$-]/ : /[\w$]/;
    return partsOf(isPage ? symbol.toLowerCase() : symbol).every((part) => hasWord(code(), part, joins));
  };
}
