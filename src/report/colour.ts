import { printable } from '../base/escape.js';

const CODES = { red: 31, green: 32, yellow: 33, cyan: 36, bold: 1, dim: 2 } as const;

/** Applies a terminal style to text, or returns the text unchanged if colour is off. */
export type Paint = (style: keyof typeof CODES, text: string) => string;

export function painter(coloured: boolean): Paint {
  return (style, text) => (coloured ? `\u001b[${CODES[style]}m${text}\u001b[0m` : text);
}

const LABELS = { error: 'red', warning: 'yellow', help: 'green', note: 'cyan', running: 'cyan' } as const;

export type MessageLabel = keyof typeof LABELS;

export function labelled(label: MessageLabel, text: string, paint: Paint): string {
  return `${label === 'help' ? '  ' : ''}${paint(LABELS[label], label)}: ${printable(text)}`;
}
