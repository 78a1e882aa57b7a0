import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { factsAsJson, type UnreadFile } from '../record/read.js';

// Nothing here waits for a helper. Whatever one has not answered by the end is read on the main thread.

/** Each takes about 50 MB. */
const MOST_HELPERS = 2;
/** With few cores, optimising costs more than it saves on fewer files. */
const FEWEST_TO_OPTIMISE = 2500;
const BATCH_BYTES = 64 * 1024;
/** Enough to keep a helper busy while the main thread waits for git or reads a batch. */
const MOST_BATCHES_AHEAD = 16;
/** Reading a file takes many times its size in memory, so large ones are read one at a time. */
const LARGEST_SHARED_BYTES = 512 * 1024;

/** Under `ulimit -v`, V8 ends the whole process if it cannot reserve room for a thread's code. */
const resourceLimits = { codeRangeSizeMb: 32 };

interface Helper<File> {
  worker: Worker;
  port: MessagePort;
  unanswered: File[][];
}

function startHelper<File>(): Helper<File> | [] {
  const { port1: port, port2: theirs } = new MessageChannel();
  try {
    const options = { workerData: theirs, transferList: [theirs], stdout: true, stderr: true, resourceLimits };
    const worker = new Worker(new URL('thread.cjs', import.meta.url), options).on('error', () => {});
    worker.unref();
    return { worker, port, unanswered: [] };
  } catch {
    return [];
  }
}

function* batchesOf<File extends UnreadFile>(files: Iterable<File>): Generator<File[]> {
  let [batch, bytes] = [[] as File[], 0];
  for (const file of files) {
    batch.push(file);
    bytes += file.content.length;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  yield batch;
}

function handOver<File extends UnreadFile>(batch: File[], { port, unanswered }: Helper<File>): void {
  // A view would be sent with all of the buffer that it is part of.
  port.postMessage(batch.map(({ path, role, content }) => ({ path, role, content: new Uint8Array(content) })));
  unanswered.push(batch);
}

function answersOf<File>({ port, unanswered }: Helper<File>): [File, string][] {
  const answers: [File, string][] = [];
  for (let answer = receiveMessageOnPort(port); answer; answer = receiveMessageOnPort(port))
    for (const [index, file] of (unanswered.shift() ?? []).entries()) answers.push([file, answer.message[index]]);
  return answers;
}

/** V8 optimises the reader anew for each thread, on the cores that they read on. Gives the function that undoes this. */
function optimiseLess(count: number, cores: number): () => void {
  const [less, usual] =
    cores < 4 && count < FEWEST_TO_OPTIMISE
      ? ['--max-optimized-bytecode-size=0', '--max-optimized-bytecode-size=61440']
      : ['--no-turbo-inlining', '--turbo-inlining'];
  setFlagsFromString(less);
  return () => setFlagsFromString(usual);
}

export function* readOnThreads<File extends UnreadFile>(
  files: Iterable<File>,
  count: number,
): Generator<[File, string]> {
  const cores = availableParallelism();
  const helpers = Array.from({ length: Math.min(MOST_HELPERS, cores >> 1) }).flatMap(startHelper<File>);
  const readHere = (batch: File[] = []): [File, string][] => batch.map((file) => [file, factsAsJson(file)]);
  let optimiseAsUsual: (() => void) | undefined;
  try {
    for (const batch of batchesOf(files)) {
      const answers = helpers.flatMap(answersOf);
      // V8 takes no bytecode while a flag is changed. A helper that answers has loaded its own.
      if (answers.length) optimiseAsUsual ??= optimiseLess(count, cores);
      const free = helpers.find(({ unanswered }) => unanswered.length < MOST_BATCHES_AHEAD);
      if (free && batch.every(({ content }) => content.length <= LARGEST_SHARED_BYTES)) handOver(batch, free);
      else yield* readHere(batch);
      yield* answers;
    }
    for (const helper of helpers)
      while (helper.unanswered.length) {
        yield* answersOf(helper);
        yield* readHere(helper.unanswered.pop());
      }
  } finally {
    for (const { worker } of helpers) void worker.terminate();
    optimiseAsUsual?.();
  }
}
