import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { orElse } from '../base/errors.js';
import { removeFolder } from './busy-files.js';

export function withScratchFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'adr-guard-'));
  try {
    return work(folder);
  } finally {
    // Ignore a failure to clean up: a leftover temporary folder does not affect the result.
    orElse(undefined, () => removeFolder(folder));
  }
}
