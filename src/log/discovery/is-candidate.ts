import { discover } from './candidates.js';

/** Whether discovery would read a new file at this path as a record. `known` are the folders of the logs. */
export function isCandidate(path: string, dirs: readonly string[] | undefined, known: readonly string[]): boolean {
  const tree = { files: new Map([[path, '']]), opaque: new Set<string>() };
  return discover(tree, { dirs, known }).candidates.length > 0;
}
