import { type MessagePort, workerData } from 'node:worker_threads';
import { factsAsJson, type UnreadFile } from './record/read.js';

// A helper of `cli/threads.ts`.

const port: MessagePort = workerData;
port.on('message', (files: UnreadFile[]) =>
  port.postMessage(files.map((file) => factsAsJson({ ...file, content: Buffer.from(file.content.buffer) }))),
);
