import { LIMITS } from '../base/limits.js';
import { type RawField, yamlFields } from './yaml-fields.js';

export interface FrontMatter {
  /** Where the Markdown begins. */
  end: number;
  /** With the file's offsets. */
  fields: RawField[];
  fault?: string;
}

// Comments and blank lines may stand above it. A language after the fence (`---js`) is never run.
const OPENING = /^(?:\s*<!--[^<>]{0,4000}-->){0,3}\s*?(?<=^|\n)(---|\+\+\+)([a-z]*)[ \t]*\r?\n/i;
const YAML_KEY = /^[ \t]*["']?([\p{L}_][\p{L}\p{N}_ .()-]{0,60}?)["']?[ \t]?:(?!\/\/)[ \t]*/u;
const TOML_KEY = /^[ \t]*([\w-]{1,60})[ \t]*=[ \t]*/;

export interface LineReading {
  fields: RawField[];
  /** Every line was `key: simple value`, so a YAML parser would read the same. */
  plain: boolean;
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

/** Reads `key: value` line by line: the short cut for plain front matter, and the rescue for invalid YAML. */
export function readFieldLines(text: string, keyPattern: RegExp = YAML_KEY): LineReading {
  const reading: LineReading = { fields: [], plain: true, strayLines: 0 };
  let offset = 0;
  for (const written of text.split('\n')) {
    const line = written.trimEnd();
    const last = reading.fields.at(-1);
    const item = last && /^\s*-\s+/.exec(line);
    const key = item ? null : keyPattern.exec(line);
    const head = item ?? key;
    if (head) {
      const [start, end, plain] = valueSpan(line, head[0].length);
      const values = end > start ? [{ start: offset + start, end: offset + end }] : [];
      if (key) reading.fields.push({ key: key[1] ?? '', keyStart: offset + line.search(/\S/), values });
      else last?.values.push(...values);
      if (!plain || (key ? /^\s/.test(line) : /:(?:\s|$)/.test(line))) reading.plain = false;
    } else if (line && !/^\s*#/.test(line)) {
      reading.plain = false;
      if (/^\S/.test(line)) reading.strayLines++;
    }
    offset += written.length + 1;
  }
  return reading;
}

function readBody(body: string, isToml: boolean): Omit<FrontMatter, 'end'> {
  if (body.length > LIMITS.frontMatterChars) {
    return { fields: [], fault: `its front matter is longer than ${LIMITS.frontMatterChars} characters` };
  }
  const lines = readFieldLines(body, isToml ? TOML_KEY : YAML_KEY);
  if (lines.plain || isToml) return { fields: lines.fields };
  const fields = yamlFields(body);
  if (fields) return { fields };
  const status = lines.fields.find((field) => /^status$/i.test(field.key))?.values[0];
  const statusIsCutOff = status && /^(?:\[[^\]]*|\{[^}]*)$/.test(body.slice(status.start, status.end));
  if (!statusIsCutOff && lines.fields.length > lines.strayLines) return { fields: lines.fields };
  return { fields: [], fault: 'its front matter is not valid YAML, and cannot be read as `key: value` lines either' };
}

export function readFrontMatter(text: string): FrontMatter {
  const none: FrontMatter = { end: 0, fields: [] };
  const opening = OPENING.exec(text.slice(0, 16_000));
  if (!opening) return none;
  const start = opening[0].length;
  const isToml = opening[1] === '+++';
  const closing = (isToml ? /^\+\+\+[ \t]*\r?$/m : /^(?:-{3,}|\.\.\.)[ \t]*\r?$/m).exec(text.slice(start));
  const body = text.slice(start, closing ? start + closing.index : undefined);
  const opensWithKey = YAML_KEY.test(body.slice(0, 200));
  const firstSection = body.search(/\n[ \t\r]*\n#{1,6} [^\n]*\n\r?\n(?![\w-]+:|#|$)/);
  if (!closing || (firstSection >= 0 && !yamlFields(body.slice(0, LIMITS.frontMatterChars)))) {
    // Without a key below it, the line of dashes is only a rule across the page.
    return opensWithKey ? { ...none, fault: `its front matter has no closing \`${opening[1]}\`` } : none;
  }
  const end = start + closing.index + closing[0].length;
  if (opening[2] && !/^ya?ml$/i.test(opening[2])) return { end, fields: [] };
  const { fields, fault } = readBody(body, isToml);
  if (!fields.length && !body.includes(':')) return none;
  const shifted = fields.map(({ key, keyStart, values }) => ({
    key,
    keyStart: keyStart + start,
    values: values.map((value) => ({ start: value.start + start, end: value.end + start })),
  }));
  return { end, fields: shifted, ...(fault ? { fault } : {}) };
}

/** Whether a site generator's strict parser would accept the front matter. */
export function hasValidYaml(text: string): boolean {
  const body = /^---[ \t]*\r?\n([\s\S]*\n)/.exec(text.slice(0, readFrontMatter(text).end))?.[1];
  return body !== undefined && yamlFields(body) !== undefined;
}
