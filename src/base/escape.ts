const CONTROL = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Replaces control and text-direction characters with escapes, so that a record's text cannot control the terminal. */
export function printable(text: string): string {
  return text.replace(CONTROL, (char) => (char === '\t' ? ' ' : `\\u{${char.charCodeAt(0).toString(16)}}`));
}

export const jsonEscape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Returns JSON that is safe to print. `JSON.stringify` alone does not escape the control characters from U+007F up. */
export function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g, jsonEscape)}\n`;
}

/** Quotes one argument for a script that sh runs. For a command that a person will paste, use `pastedPath`. */
export function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_./:=@+-]+$/u.test(text)) return text;
  return /^[\p{L}\p{M}\p{N} _./:=@+,()&'-]+$/u.test(text) ? `"${text}"` : `'${text.replaceAll("'", "'\\''")}'`;
}
