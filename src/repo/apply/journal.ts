import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { removeFile, whenFree } from '../held-files.js';
import type { Step } from './steps.js';

export interface Job {
  /** The commit that was checked out. */
  head: string | undefined;
  steps: Step[];
}

/** Only in the middle phase may some of the steps have been taken and not others. */
export type Phase = 'preparing' | 'taking' | 'done' | 'taken back';

/** What a run is about to do, so that the next one can clear up after a kill. It is only ever appended to. */
export class Journal {
  readonly #file: string | undefined;

  /** With no file, nothing is kept. */
  constructor(file: string | undefined) {
    this.#file = file;
  }

  begin(job: Job): void {
    const file = this.#file;
    if (file) whenFree(() => writeFileSync(file, `${JSON.stringify(job)}\npreparing\n`));
  }

  enter(phase: Phase): void {
    const file = this.#file;
    if (file) whenFree(() => appendFileSync(file, `${phase}\n`));
  }

  /** Undefined when there is none, or it was cut off before anything else was written. */
  read(): (Job & { phase: Phase }) | undefined {
    if (!this.#file || !existsSync(this.#file)) return undefined;
    const [job = '', ...phases] = readFileSync(this.#file, 'utf8').split('\n').slice(0, -1);
    try {
      const { head, steps }: Job = JSON.parse(job);
      return { head, steps: [...steps], phase: (phases.at(-1) ?? 'preparing') as Phase };
    } catch {
      return undefined;
    }
  }

  clear(): void {
    if (this.#file) removeFile(this.#file);
  }
}
