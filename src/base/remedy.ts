/**
 * An adr-guard command for the user to run. The arguments are printed as they are, so quote paths with `pastedPath`.
 */
export interface Action {
  command: string;
  args: readonly string[];
}

/** A placeholder in a remedy. It is printed as "stage" before a commit, and as "commit" before a push. */
export const STAGE_OR_COMMIT = Symbol('save');

/** The words of a remedy that depend on the front end or the hook: the program's name, and "stage" or "commit". */
export interface RemedyStyle {
  program?: string;
  save?: 'stage' | 'commit';
}

type RemedyPart = string | number | Action | typeof STAGE_OR_COMMIT | Remedy;

/** Advice on how to fix a problem, as a mix of text and commands. The front end that prints it formats the commands. */
export class Remedy {
  readonly parts: readonly RemedyPart[];

  constructor(parts: readonly RemedyPart[]) {
    this.parts = parts;
  }

  get actions(): Action[] {
    return this.parts.flatMap((part) => (part instanceof Remedy ? part.actions : typeof part === 'object' ? part : []));
  }

  toString(voice: RemedyStyle = {}): string {
    const { program = 'adr-guard', save = 'stage' } = voice;
    const word = (part: RemedyPart): string => {
      if (part === STAGE_OR_COMMIT) return save;
      if (typeof part !== 'object') return String(part);
      return part instanceof Remedy ? part.toString(voice) : `\`${[program, part.command, ...part.args].join(' ')}\``;
    };
    return this.parts.map(word).join('');
  }
}

/** Advice for the user: either a plain string, or a `Remedy` that contains commands. */
export type TextOrRemedy = string | Remedy;

export function action(command: string, ...args: string[]): Action {
  return { command, args };
}

/** A template tag: remedy`run ${action('status', '6', 'accepted')}`. */
export function remedy(words: TemplateStringsArray, ...values: RemedyPart[]): Remedy {
  return new Remedy(words.flatMap((text, index) => [text, values[index] ?? '']));
}

export function remedyText(wording: TextOrRemedy, voice?: RemedyStyle): string {
  return typeof wording === 'string' ? wording : wording.toString(voice);
}

/** Collects notes for the user, without duplicates. */
export class Notes {
  readonly #notes = new Map<string, TextOrRemedy>();

  add(...notes: TextOrRemedy[]): void {
    for (const note of notes) this.#notes.set(remedyText(note), note);
  }

  get all(): TextOrRemedy[] {
    return [...this.#notes.values()];
  }
}
