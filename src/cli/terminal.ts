import { addAbortSignal } from 'node:stream';
import { text as readAll } from 'node:stream/consumers';
import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { once } from '../base/collections.js';
import { causeOf, Interrupted, STOP_SIGNALS } from '../base/errors.js';
import { type RemedyStyle, remedyText, type TextOrRemedy } from '../base/remedy.js';
import type { Host } from '../engine/run.js';
import { openSession, type Session, type SessionOptions } from '../engine/session.js';
import { labelled, type MessageLabel, type Paint, painter } from '../report/colour.js';
import { limitHeapGrowth } from './memory.js';
import { pasteableCommand } from './runner.js';
import { readOnThreads } from './threads.js';

export type ExitCode = 0 | 1 | 2;

const PROGRESS_AFTER_MS = 1000;
/** After this long, make V8 collect garbage sooner. That costs a little time, and shorter runs make little garbage. */
const LONG_RUN_MS = 4000;

/** The arguments and the environment that the process was started with. The CLI reads them only from here. */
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

/** A command's interface to the process: stdin, stdout, stderr, the progress line and Ctrl-C. */
export class Terminal implements Host, RemedyStyle {
  readonly cwd: string;
  readonly bin: string;
  readonly env: NodeJS.ProcessEnv;
  /** The command that starts this copy of adr-guard, for suggested commands. Undefined means just `adr-guard`. */
  readonly program: string | undefined;
  readonly paint: Paint;
  readonly readOnThreads = readOnThreads;
  readonly #interruption = new AbortController();
  readonly interrupt: AbortSignal = this.#interruption.signal;
  readonly #writes: Promise<void>[] = [];
  readonly #limitHeapGrowth = once(limitHeapGrowth);
  readonly #staged: Invocation['staged'];
  #writeFailure: unknown;
  #showsProgress = false;

  constructor(invocation: Invocation) {
    this.cwd = invocation.cwd;
    this.bin = invocation.bin;
    this.env = invocation.env;
    this.#staged = invocation.staged;
    this.program = pasteableCommand(this.bin, this.cwd);
    this.paint = painter(isColoured(1, this.env));
    for (const signal of STOP_SIGNALS) {
      process.on(signal, () => this.#interruption.abort(new Interrupted(signal)));
    }
  }

  /** The width of stdout in columns, or undefined if it is not a terminal. */
  get columns(): number | undefined {
    return isatty(1) ? process.stdout.columns || 80 : undefined;
  }

  open(options: SessionOptions = {}): Session {
    return openSession(this.cwd, this.env, { ...options, host: this, staged: this.#staged });
  }

  /** Reads all of stdin. If stdin is a terminal, it returns an empty string and does not wait. */
  async input(): Promise<string> {
    if (isatty(0)) return '';
    return readAll(addAbortSignal(this.interrupt, process.stdin)).finally(() => this.interrupt.throwIfAborted());
  }

  /** Writes a note to stderr. */
  say(note: TextOrRemedy): void {
    this.tell('note', note);
  }

  print(text: string): void {
    if (text) this.#write(process.stdout, text);
  }

  /** Writes one labelled line, such as "error: ...", to stderr, where it cannot corrupt JSON output. */
  tell(label: MessageLabel, message: TextOrRemedy): void {
    this.#write(process.stderr, `${labelled(label, remedyText(message, this), painter(isColoured(2, this.env)))}\n`);
  }

  /**
   * Throws if the user has interrupted the run. Long work must call this regularly, because Node handles signals only
   * between turns of the event loop.
   */
  async checkpoint(): Promise<void> {
    await yieldToSignals();
    this.interrupt.throwIfAborted();
  }

  readonly progress = async (done: number, total: number, verb = 'read', things = 'records'): Promise<void> => {
    await this.checkpoint();
    if (performance.now() > LONG_RUN_MS) this.#limitHeapGrowth();
    if (performance.now() >= PROGRESS_AFTER_MS) this.showStatus(`${verb} ${done} of ${total} ${things}`);
  };

  /** Shows a temporary status line, which the next output overwrites. Does nothing unless stderr is a terminal. */
  showStatus(words: string): void {
    if (!isatty(2)) return;
    this.#showsProgress = true;
    process.stderr.write(`\radr-guard: ${words}\u001b[K`);
  }

  /** Waits until all output is written. Returns the reason if a write to stdout failed. */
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

/** The function that runs one command. It takes the command's arguments and flags, and returns the exit code. */
export type Handler<Options = unknown> = (
  terminal: Terminal,
  args: string[],
  options: Options & { format: string },
) => Promise<ExitCode>;
