import wrapAnsi from 'wrap-ansi';

/** Wraps a line by the display width of its characters. This module is loaded only when stdout is a terminal. */
export function wrap(line: string, columns: number): string[] {
  return wrapAnsi(line, columns, { hard: true }).split('\n');
}
