import { availableParallelism } from 'node:os';
import { setFlagsFromString } from 'node:v8';
import { MessageChannel, type MessagePort, receiveMessageOnPort, Worker } from 'node:worker_threads';
import { factsAsJson, type UnreadFile } from '../record/read.js';

// Parses records on worker threads. The main thread never waits for a worker: at the end, it parses every batch that is
// still unanswered itself.

/** Each worker thread uses about 50 MB of memory. */
const MAX_THREADS = 2;
/** On a machine with few cores, V8's optimising compiler costs more time than it saves below this number of files. */
const MIN_FILES_TO_OPTIMISE = 2500;
const BATCH_BYTES = 64 * 1024;
/**
 * The most batches to queue for one worker. This keeps it busy while the main thread waits for git or parses a batch.
 */
const MAX_QUEUED_BATCHES = 16;
/**
 * Larger files are parsed on the main thread, one at a time, because parsing needs many times a file's size in memory.
 */
const MAX_FILE_BYTES_FOR_WORKER = 512 * 1024;

/**
 * Reserve little address space for a thread's code. Under `ulimit -v`, V8 aborts the whole process if it cannot reserve
 * that space.
 */
const resourceLimits = { codeRangeSizeMb: 32 };

interface ReaderThread<File> {
  worker: Worker;
  port: MessagePort;
  /** The batches that were sent to the worker and have no reply yet, oldest first. */
  unanswered: File[][];
}

function startThread<File>(): ReaderThread<File> | [] {
  const { port1: port, port2: workerPort } = new MessageChannel();
  try {
    const options = { workerData: workerPort, transferList: [workerPort], stdout: true, stderr: true, resourceLimits };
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

function sendBatch<File extends UnreadFile>(batch: File[], { port, unanswered }: ReaderThread<File>): void {
  // Copy each file's bytes. Posting a view of a buffer would send the whole underlying buffer.
  port.postMessage(batch.map(({ path, role, content }) => ({ path, role, content: new Uint8Array(content) })));
  unanswered.push(batch);
}

function takeReplies<File>({ port, unanswered }: ReaderThread<File>): [File, string][] {
  const answers: [File, string][] = [];
  for (let answer = receiveMessageOnPort(port); answer; answer = receiveMessageOnPort(port))
    for (const [index, file] of (unanswered.shift() ?? []).entries()) answers.push([file, answer.message[index]]);
  return answers;
}

/**
 * Turns down V8's optimising compiler, which would optimise the parser again for each thread and so take CPU time from
 * the parsing. Returns a function that restores the defaults. A background compilation may be running, and some other
 * flags, such as `--max-inlined-bytecode-size`, crash V8 if they change during one.
 */
function optimiseLess(count: number, cores: number): () => void {
  const [less, usual] =
    cores < 4 && count < MIN_FILES_TO_OPTIMISE
      ? ['--max-optimized-bytecode-size=0', '--max-optimized-bytecode-size=61440']
      : ['--no-turbo-inlining --no-turbo-inline-array-builtins', '--turbo-inlining --turbo-inline-array-builtins'];
  setFlagsFromString(less);
  return () => setFlagsFromString(usual);
}

/** Yields each file with its facts as JSON, in no fixed order. `count` is the number of files. */
export function* readOnThreads<File extends UnreadFile>(
  files: Iterable<File>,
  count: number,
): Generator<[File, string]> {
  const cores = availableParallelism();
  const threads = Array.from({ length: Math.min(MAX_THREADS, cores >> 1) }).flatMap(startThread<File>);
  const readOnMainThread = (batch: File[] = []): [File, string][] => batch.map((file) => [file, factsAsJson(file)]);
  let optimiseAsUsual: (() => void) | undefined;
  try {
    for (const batch of batchesOf(files)) {
      const answers = threads.flatMap(takeReplies);
      // V8 rejects cached bytecode once a flag has changed. So change the flags only after a worker has replied, which
      // shows that it has loaded its bytecode.
      if (answers.length) optimiseAsUsual ??= optimiseLess(count, cores);
      const free = threads.find(({ unanswered }) => unanswered.length < MAX_QUEUED_BATCHES);
      if (free && batch.every(({ content }) => content.length <= MAX_FILE_BYTES_FOR_WORKER)) sendBatch(batch, free);
      else yield* readOnMainThread(batch);
      yield* answers;
    }
    for (const thread of threads)
      while (thread.unanswered.length) {
        yield* takeReplies(thread);
        yield* readOnMainThread(thread.unanswered.pop());
      }
  } finally {
    for (const { worker } of threads) void worker.terminate();
    optimiseAsUsual?.();
  }
}
