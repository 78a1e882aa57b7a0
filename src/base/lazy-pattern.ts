// A hook runs most patterns only a few times, so compiling them is most of what they cost. One with classes such as
// `\p{L}` takes up to 15 ms, though most text needs only the few members of those classes that are listed here.

/** All but ASCII, most of Latin-1, punctuation, arrows, symbols, the private use area and the emoji selector. */
const UNUSUAL =
  /[\xaa\xb2-\xb5\xb9\xba\xbc-\xbe\xdf\xff-\u1fff\u2065-\u218f\u2427-\u24ff\u2776-\u2793\u2c00-\udfff\uf900-\ufe0e\ufe10-\uffff]/;

const [UPPER, LOWER] = ['A-ZÀ-ÖØ-Þ', 'a-zà-öø-þ'];
const USUAL_MEMBERS: Record<string, string | undefined> = {
  L: UPPER + LOWER,
  LC: UPPER + LOWER,
  Lu: UPPER,
  Ll: LOWER,
  Lo: '',
  Lm: '',
  M: '\\ufe0f',
  N: '0-9',
};

function forUsualText(source: string, flags: string): RegExp {
  let inClass = false;
  const narrow = source.replace(/\\p\{(\w+)\}|\\.|[[\]]/g, (piece, name = '') => {
    if (piece.length === 1) inClass = piece === '[';
    const members = USUAL_MEMBERS[name];
    return members === undefined ? piece : inClass ? members : `[${members}]`;
  });
  return new RegExp(narrow, /\\p\{/i.test(narrow) ? flags : flags.replace('u', ''));
}

/**
 * V8 compiles an expression to bytecode for its first run, and again to machine code for its second. It skips the
 * bytecode if the first text has 1,000 characters. It also compiles for narrow and wide strings apart, hence `sample`.
 */
function compiled(expression: RegExp, sample: string): RegExp {
  expression.test(sample.slice(0, 20).padEnd(1000, 'q\n'));
  expression.lastIndex = 0;
  return expression;
}

/** Matches as `new RegExp(source, flags)` does, and is quicker to compile. For patterns that are large or have Unicode classes. */
export class LazyPattern {
  readonly #source: string;
  readonly #flags: string;
  readonly #isUnicode: boolean;
  #usual: RegExp | undefined;
  #full: RegExp | undefined;

  constructor(source: string, flags = '') {
    this.#source = source;
    this.#flags = flags;
    this.#isUnicode = flags.includes('u');
  }

  /** An expression that is right as long as it looks at no characters but those of this text. */
  for(text: string): RegExp {
    if (!this.#isUnicode || UNUSUAL.test(text)) {
      this.#full ??= compiled(new RegExp(this.#source, this.#flags), text);
      return this.#full;
    }
    this.#usual ??= compiled(forUsualText(this.#source, this.#flags), text);
    return this.#usual;
  }

  exec(text: string): RegExpExecArray | null {
    return this.for(text).exec(text);
  }

  test(text: string): boolean {
    return this.for(text).test(text);
  }
}
