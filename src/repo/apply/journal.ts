import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { removeFile, retryWhileBusy } from '../busy-files.js';
import type { DiskStep } from './steps.js';

interface JournalledEdit {
  /** The HEAD commit when the job started. */
  head: string | undefined;
  steps: DiskStep[];
}

/** How far a job has got. Only in the phase `taking` can some steps be done and others not. */
type Phase = 'preparing' | 'taking' | 'done' | 'taken back';

/**
 * A file that records what an edit is about to do, so that the next run can recover if this one is killed. After the
 * job is written, phases are only appended.
 */
export class Journal {
  readonly #file: string | undefined;

  /** If `file` is undefined, nothing is recorded. */
  constructor(file: string | undefined) {
    this.#file = file;
  }

  begin(job: JournalledEdit): void {
    const file = this.#file;
    if (file) retryWhileBusy(() => writeFileSync(file, `${JSON.stringify(job)}\npreparing\n`));
  }

  enter(phase: Phase): void {
    const file = this.#file;
    if (file) retryWhileBusy(() => appendFileSync(file, `${phase}\n`));
  }

  /** Returns the recorded job. Undefined if there is no journal, or if its first line was not written completely. */
  read(): (JournalledEdit & { phase: Phase }) | undefined {
    if (!this.#file || !existsSync(this.#file)) return undefined;
    const [job = '', ...phases] = readFileSync(this.#file, 'utf8').split('\n').slice(0, -1);
    try {
      const { head, steps }: JournalledEdit = JSON.parse(job);
      return { head, steps: [...steps], phase: (phases.at(-1) ?? 'preparing') as Phase };
    } catch {
      return undefined;
    }
  }

  clear(): void {
    if (this.#file) removeFile(this.#file);
  }
}
