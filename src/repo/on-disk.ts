import { lstatSync } from 'node:fs';
import { codeOf } from '../base/errors.js';

export function isOnDisk(file: string): boolean {
  try {
    return Boolean(lstatSync(file));
  } catch (error) {
    return codeOf(error) !== 'ENOENT' && codeOf(error) !== 'ENOTDIR';
  }
}
