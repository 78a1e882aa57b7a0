import { LIMITS } from '../base/limits.js';
import type { Adr } from './adr.js';

export function unreadable(reason: string): Adr {
  return { unreadable: { text: reason, line: 1, column: 1 } };
}

export function oversized(): Adr {
  return unreadable(`it is larger than the limit of ${LIMITS.recordBytes / 1024 / 1024} MB`);
}
