import wrapAnsi from 'wrap-ansi';

/** Breaks a line by the width that its characters take. It is loaded only on a terminal. */
export function wrap(line: string, columns: number): string[] {
  return wrapAnsi(line, columns, { hard: true }).split('\n');
}
