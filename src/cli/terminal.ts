import { relative } from 'node:path';
import { setImmediate as yieldToSignals } from 'node:timers/promises';
import { isatty } from 'node:tty';
import { causeOf, Interrupted } from '../base/errors.js';
import { cleanPath, leavesRoot } from '../base/paths.js';
import { printable, shellWord } from '../base/text.js';
import { type Paint, painter } from '../report/colour.js';

export type ExitCode = 0 | 1 | 2;

const PROGRESS_AFTER_MS = 1000;

function isColoured(descriptor: number): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : isatty(descriptor) && TERM !== 'dumb';
}

function localCommand(bin: string): string {
  if (process.versions.pnp) return 'yarn adr-guard';
  // npx looks only upward, so it would miss a package in a sub-folder.
  const home = cleanPath(relative('.', bin.slice(0, bin.indexOf('node_modules'))));
  return home && !leavesRoot(home) ? shellWord(`${home}/node_modules/.bin/adr-guard`) : 'npx --no adr-guard';
}

/** Installed in a project, the bin is not on the user's PATH, so a remedy can be pasted only with its runner in front. */
export function pasteable(text: string): string {
  const [, bin = ''] = process.argv;
  const isLocal = bin.includes('node_modules') && !/[\\/](?:lib|npm|global[\\/].*)[\\/]node_modules[\\/]/.test(bin);
  return isLocal ? text.replaceAll('`adr-guard ', () => `\`${localCommand(bin)} `) : text;
}

/** A command's way to the outside: output, progress and Ctrl-C. */
export class Terminal {
  readonly cwd: string = process.cwd();
  readonly paint: Paint = painter(isColoured(1));
  readonly #interruption = new AbortController();
  readonly #writes: Promise<void>[] = [];
  #writeFailure: unknown;
  #showsProgress = false;

  constructor() {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => this.#interruption.abort(new Interrupted(signal)));
    }
  }

  get interrupt(): AbortSignal {
    return this.#interruption.signal;
  }

  print(text: string): void {
    if (text) this.#write(process.stdout, text);
  }

  /** One line on stderr, where it cannot spoil JSON. */
  tell(label: 'error' | 'help' | 'note' | 'running', message: string): void {
    const style = label === 'error' ? 'red' : label === 'help' ? 'green' : 'cyan';
    this.#write(
      process.stderr,
      `${label === 'help' ? '  ' : ''}${painter(isColoured(2))(style, label)}: ${printable(label === 'running' ? message : pasteable(message))}\n`,
    );
  }

  /** Signals are handled only between turns of the event loop, so long work has to pause here. */
  async checkpoint(): Promise<void> {
    await yieldToSignals();
    this.interrupt.throwIfAborted();
  }

  readonly progress = async (done: number, total: number): Promise<void> => {
    await this.checkpoint();
    if (performance.now() < PROGRESS_AFTER_MS || !isatty(2)) return;
    this.#showsProgress = true;
    process.stderr.write(`\radr-guard: read ${done} of ${total} records\u001b[K`);
  };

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
