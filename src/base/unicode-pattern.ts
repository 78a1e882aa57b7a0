// A pattern with classes such as `\p{L}` takes up to 15 ms to compile, which a hook pays at each commit. Most text
// needs only the few members of those classes that are listed here.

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

/** Matches as `new RegExp(source, flags)` does, whose flags include `u`. Nothing is compiled before it is needed. */
export class UnicodePattern {
  readonly #source: string;
  readonly #flags: string;
  #usual: RegExp | undefined;
  #full: RegExp | undefined;

  constructor(source: string, flags: string) {
    this.#source = source;
    this.#flags = flags;
  }

  /** An expression that is right as long as it looks at no characters but those of this text. */
  for(text: string): RegExp {
    if (UNUSUAL.test(text)) {
      this.#full ??= new RegExp(this.#source, this.#flags);
      return this.#full;
    }
    this.#usual ??= forUsualText(this.#source, this.#flags);
    return this.#usual;
  }

  exec(text: string): RegExpExecArray | null {
    return this.for(text).exec(text);
  }

  test(text: string): boolean {
    return this.for(text).test(text);
  }
}
