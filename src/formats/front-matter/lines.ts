import { LazyPattern } from '../../base/lazy-pattern.js';
import type { RawField } from './tree.js';

export const YAML_KEY = new LazyPattern(
  String.raw`^[ \t]*["']?([\p{L}_][\p{L}\p{N}_ .()-]{0,60}?)["']?[ \t]?:(?!//)[ \t]*`,
  'u',
);

interface FieldLinesResult {
  fields: RawField[];
  /** True if every line was `key: simple value`, so that a YAML parser would give the same result. */
  isSimple: boolean;
  strayLines: number;
}

function valueSpan(line: string, from: number): [start: number, end: number, plain: boolean] {
  const value = line.slice(from);
  const quoted = /^(?:"([^"\\]*)"|'([^']*)')(?:\s+#.*)?$/.exec(value);
  if (quoted) return [from + 1, from + 1 + (quoted[1] ?? quoted[2] ?? '').length, true];
  if (/^(["']).*\1$/.test(value)) return [from + 1, line.length - 1, false];
  const comment = value.search(/(?:^|\s)#/);
  const text = comment < 0 ? value : value.slice(0, comment).trimEnd();
  return [from, from + text.length, !/^["'&*!|>]/.test(text) && (!/^[[{]/.test(text) || /[\]}]$/.test(text))];
}

/**
 * Reads `key: value` pairs line by line. This is the fast path for simple front matter, and the fallback for invalid
 * YAML.
 */
export function readFieldLines(text: string, textStart = 0): FieldLinesResult {
  const reading: FieldLinesResult = { fields: [], isSimple: true, strayLines: 0 };
  let offset = textStart;
  for (const written of text.split('\n')) {
    const line = written.trimEnd();
    const last = reading.fields.at(-1);
    const item = last && /^\s*-\s+/.exec(line);
    const key = item ? null : YAML_KEY.exec(line);
    const head = item ?? key;
    if (head) {
      const [start, end, plain] = valueSpan(line, head[0].length);
      const isEscaped = !plain && start > head[0].length;
      const decoded = isEscaped ? line.slice(start, end).replace(/\\(["\\])|'(')/g, '$1$2') : undefined;
      const values = end > start ? [{ start: offset + start, end: offset + end, decoded }] : [];
      if (key) reading.fields.push({ key: key[1] ?? '', keyStart: offset + line.search(/\S/), values });
      else last?.values.push(...values);
      if (!plain || (key ? /^\s/.test(line) : /:(?:\s|$)/.test(line))) reading.isSimple = false;
    } else if (line && !/^\s*#/.test(line)) {
      reading.isSimple = false;
      if (/^\S/.test(line)) reading.strayLines++;
    }
    offset += written.length + 1;
  }
  return reading;
}
