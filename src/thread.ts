import { type MessagePort, workerData } from 'node:worker_threads';
import { factsAsJson, type UnreadFile } from './record/read.js';

// The entry point of the worker threads that `cli/threads.ts` starts. Each message is a batch of files to parse, and
// the reply is their facts as JSON.

const port: MessagePort = workerData;
port.on('message', (files: UnreadFile[]) =>
  port.postMessage(files.map((file) => factsAsJson({ ...file, content: Buffer.from(file.content.buffer) }))),
);
