// A hook runs most regular expressions only a few times, so compiling them is most of their cost. One with Unicode
// classes such as `\p{L}` takes up to 15 ms. Most text needs only a few members of those classes, so for such text the
// classes are replaced by the short ranges listed here.

/**
 * Matches a character that needs the full Unicode classes: anything except ASCII, most of Latin-1, punctuation, arrows,
 * symbols, the private use area and the emoji selector.
 */
const NEEDS_FULL_CLASSES =
  /[\xaa\xb2-\xb5\xb9\xba\xbc-\xbe\xdf\xff-\u1fff\u2065-\u218f\u2427-\u24ff\u2776-\u2793\u2c00-\udfff\uf900-\ufe0e\ufe10-\uffff]/;

const [UPPER, LOWER] = ['A-ZÀ-ÖØ-Þ', 'a-zà-öø-þ'];
const NARROW_CLASSES: Record<string, string | undefined> = {
  L: UPPER + LOWER,
  LC: UPPER + LOWER,
  Lu: UPPER,
  Ll: LOWER,
  Lo: '',
  Lm: '',
  M: '\\ufe0f',
  N: '0-9',
};

function withNarrowClasses(source: string, flags: string): RegExp {
  let inClass = false;
  const narrow = source.replace(/\\p\{(\w+)\}|\\.|[[\]]/g, (piece, name = '') => {
    if (piece.length === 1) inClass = piece === '[';
    const members = NARROW_CLASSES[name];
    return members === undefined ? piece : inClass ? members : `[${members}]`;
  });
  return new RegExp(narrow, /\\p\{/i.test(narrow) ? flags : flags.replace('u', ''));
}

/**
 * Makes V8 compile the expression straight to machine code. V8 normally compiles to bytecode for the first run and
 * again for the second, but skips the bytecode if the first text has 1,000 characters. It compiles separately for
 * one-byte and two-byte strings, so `sample` should be the text that will be searched.
 */
function precompiled(expression: RegExp, sample: string): RegExp {
  expression.test(sample.slice(0, 20).padEnd(1000, 'q\n'));
  expression.lastIndex = 0;
  return expression;
}

/**
 * A regular expression that is compiled on first use, and faster than by `new RegExp(source, flags)`, with the same
 * matches. Use it for patterns that are large or have Unicode classes.
 */
export class LazyPattern {
  readonly #source: string;
  readonly #flags: string;
  readonly #isUnicode: boolean;
  #narrow: RegExp | undefined;
  #full: RegExp | undefined;

  constructor(source: string, flags = '') {
    this.#source = source;
    this.#flags = flags;
    this.#isUnicode = flags.includes('u');
  }

  /** Returns a RegExp to search this text or a part of it. On other text it may match wrongly. */
  for(text: string): RegExp {
    if (!this.#isUnicode || NEEDS_FULL_CLASSES.test(text)) {
      this.#full ??= precompiled(new RegExp(this.#source, this.#flags), text);
      return this.#full;
    }
    this.#narrow ??= precompiled(withNarrowClasses(this.#source, this.#flags), text);
    return this.#narrow;
  }

  exec(text: string): RegExpExecArray | null {
    return this.for(text).exec(text);
  }

  test(text: string): boolean {
    return this.for(text).test(text);
  }
}
