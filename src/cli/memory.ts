import { setFlagsFromString } from 'node:v8';

/**
 * Makes V8 collect garbage sooner, for long-running work. By default, V8 lets garbage grow to three times the memory in
 * use, which is 300 MB with 10,000 records.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=25');
}
