/** One of our own commands. Its arguments are as they are pasted, so a path comes from `pastedPath`. */
export interface Action {
  command: string;
  args: readonly string[];
}

/** Handing the fix to git, which is staging it before a commit, and committing it before a push. */
export const SAVE = Symbol('save');

/** What differs from one front end, or one occasion, to the next. */
export interface Voice {
  program?: string;
  save?: 'stage' | 'commit';
}

type Part = string | number | Action | typeof SAVE | Remedy;

/** What to do about something: actions, with the words between them. Whoever shows it words the actions. */
export class Remedy {
  readonly parts: readonly Part[];

  constructor(parts: readonly Part[]) {
    this.parts = parts;
  }

  get actions(): Action[] {
    return this.parts.flatMap((part) => (part instanceof Remedy ? part.actions : typeof part === 'object' ? part : []));
  }

  toString(voice: Voice = {}): string {
    const { program = 'adr-guard', save = 'stage' } = voice;
    const word = (part: Part): string => {
      if (part === SAVE) return save;
      if (typeof part !== 'object') return String(part);
      return part instanceof Remedy ? part.toString(voice) : `\`${[program, part.command, ...part.args].join(' ')}\``;
    };
    return this.parts.map(word).join('');
  }
}

/** Plain words, or a remedy. */
export type Wording = string | Remedy;

export function action(command: string, ...args: string[]): Action {
  return { command, args };
}

/** A template tag: remedy`run ${action('status', '6', 'accepted')}`. */
export function remedy(words: TemplateStringsArray, ...values: Part[]): Remedy {
  return new Remedy(words.flatMap((text, index) => [text, values[index] ?? '']));
}

export function worded(wording: Wording, voice?: Voice): string {
  return typeof wording === 'string' ? wording : wording.toString(voice);
}

/** What the user should know, each said once. */
export class Notes {
  readonly #notes = new Map<string, Wording>();

  add(...notes: Wording[]): void {
    for (const note of notes) this.#notes.set(worded(note), note);
  }

  get all(): Wording[] {
    return [...this.#notes.values()];
  }
}
