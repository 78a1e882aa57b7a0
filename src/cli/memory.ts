import { setFlagsFromString } from 'node:v8';

/** For long work. V8 would let garbage grow to three times what is in use, which with 10,000 records is 300 MB. */
export function collectSooner(): void {
  setFlagsFromString('--heap-growing-percent=25');
}
