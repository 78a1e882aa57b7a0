import { addAbortSignal } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { once } from '../base/collections.js';
import { causeOf, Interrupted, STOP_SIGNALS } from '../base/errors.js';
import { type Voice, type Wording, worded } from '../base/remedy.js';
import type { Host } from '../engine/run.js';
import { openSession, type Session, type SessionOptions } from '../engine/session.js';
import { type Label, labelled, type Paint, painter } from '../report/colour.js';
import { collectSooner } from './memory.js';
import { runnerOf } from './runner.js';
import { readOnThreads } from './threads.js';

export type ExitCode = 0 | 1 | 2;

const PROGRESS_AFTER_MS = 1000;
/** Collecting sooner costs a little time, and only a run of this length makes much garbage. */
const LONG_RUN_MS = 4000;

/** All that the process was started with. Nothing else reads its arguments or variables. */
export interface Invocation extends Pick<SessionOptions, 'staged'> {
  args: readonly string[];
  bin: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

function isColoured(descriptor: number, { NO_COLOR, FORCE_COLOR, TERM }: NodeJS.ProcessEnv): boolean {
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : isatty(descriptor) && TERM !== 'dumb';
}

/** A command's way to the outside: output, progress and Ctrl-C. */
export class Terminal implements Host, Voice {
  readonly cwd: string;
  readonly bin: string;
  readonly env: NodeJS.ProcessEnv;
  readonly program: string | undefined;
  readonly paint: Paint;
  readonly readOnThreads = readOnThreads;
  readonly #interruption = new AbortController();
  readonly interrupt: AbortSignal = this.#interruption.signal;
  readonly #writes: Promise<void>[] = [];
  readonly #collectSooner = once(collectSooner);
  readonly #staged: Invocation['staged'];
  #writeFailure: unknown;
  #showsProgress = false;

  constructor(invocation: Invocation) {
    this.cwd = invocation.cwd;
    this.bin = invocation.bin;
    this.env = invocation.env;
    this.#staged = invocation.staged;
    this.program = runnerOf(this.bin, this.cwd);
    this.paint = painter(isColoured(1, this.env));
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => this.#interruption.abort(new Interrupted(signal)));
    }
  }

  /** How wide stdout is, if it is a terminal. */
  get columns(): number | undefined {
    return isatty(1) ? process.stdout.columns || 80 : undefined;
  }

  open(options: SessionOptions = {}): Session {
    return openSession(this.cwd, this.env, { ...options, host: this, staged: this.#staged });
  }

  /** All of stdin. It never waits on a terminal. */
  async input(): Promise<string> {
    if (isatty(0)) return '';
    return readAll(addAbortSignal(this.interrupt, process.stdin)).finally(() => this.interrupt.throwIfAborted());
  }

  say(note: Wording): void {
    this.tell('note', note);
  }

  print(text: string): void {
    if (text) this.#write(process.stdout, text);
  }

  /** One line on stderr, where it cannot spoil JSON. */
  tell(label: Label, message: Wording): void {
    this.#write(process.stderr, `${labelled(label, worded(message, this), painter(isColoured(2, this.env)))}\n`);
  }

  /** Signals are handled only between turns of the event loop, so long work has to pause here. */
  async checkpoint(): Promise<void> {
    await yieldToSignals();
    this.interrupt.throwIfAborted();
  }

  readonly progress = async (done: number, total: number, verb = 'read', things = 'records'): Promise<void> => {
    await this.checkpoint();
    if (performance.now() > LONG_RUN_MS) this.#collectSooner();
    if (performance.now() >= PROGRESS_AFTER_MS) this.showStatus(`${verb} ${done} of ${total} ${things}`);
  };

  /** On a terminal, one line that the next output takes the place of. */
  showStatus(words: string): void {
    if (!isatty(2)) return;
    this.#showsProgress = true;
    process.stderr.write(`\radr-guard: ${words}\u001b[K`);
  }

  /** Waits until the output has gone, and says why if it could not. */
  async finish(): Promise<string | undefined> {
    this.#clearProgress();
    await Promise.all(this.#writes);
    return this.#writeFailure === undefined ? undefined : causeOf(this.#writeFailure);
  }

  #clearProgress(): void {
    if (this.#showsProgress) process.stderr.write('\r\u001b[K');
    this.#showsProgress = false;
  }

  #write(stream: NodeJS.WriteStream, text: string): void {
    this.#clearProgress();
    const failed = (error: unknown): void => {
      if (error && stream === process.stdout) this.#writeFailure ??= error;
    };
    if (!stream.listenerCount('error')) stream.on('error', failed);
    const written = new Promise<void>((resolve) => {
      stream.write(text, (error) => resolve(failed(error)));
    });
    this.#writes.push(written.catch(failed));
  }
}

/** One command: its arguments and flags in, its exit code out. */
export type Handler<Options = unknown> = (
  terminal: Terminal,
  args: string[],
  options: Options & { format: string },
) => Promise<ExitCode>;
