import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import { readFieldLines, YAML_KEY } from './lines.js';
import { tomlTree } from './toml.js';
import { type DataScalar, fieldsOf, type RawField } from './tree.js';
import { yamlTree } from './yaml.js';

export type DataSyntax = 'yaml' | 'toml';

export interface FrontMatter {
  /** Where the rest of the file begins. */
  end: number;
  /** What stands between the fences. Absent when there is none, or it is in a language that is not read. */
  body?: Span & { syntax: DataSyntax };
  /** With the file's offsets. */
  fields: RawField[];
  fault?: string;
}

// Comments and blank lines may stand above it. A language after the fence (`---js`) is never run.
const OPENING = /^(?:\s*<!--[^<>]{0,4000}-->){0,3}\s*?(?<=^|\n)(---|\+\+\+)([a-z]*)[ \t]*\r?\n/i;

function readYaml(text: string, { start, end }: Span): Pick<FrontMatter, 'fields' | 'fault'> {
  const body = text.slice(start, end);
  const lines = readFieldLines(body, start);
  if (lines.plain) return { fields: lines.fields };
  const tree = yamlTree(body, start);
  if (tree) return { fields: fieldsOf(tree) };
  const status = lines.fields.find((field) => /^status$/i.test(field.key))?.values[0];
  const statusIsCutOff = status && /^(?:\[[^\]]*|\{[^}]*)$/.test(text.slice(status.start, status.end));
  if (!statusIsCutOff && lines.fields.length > lines.strayLines) return { fields: lines.fields };
  return { fields: [], fault: 'its front matter is not valid YAML, and cannot be read as `key: value` lines either' };
}

function readToml(text: string, { start, end }: Span): Pick<FrontMatter, 'fields' | 'fault'> {
  const tree = tomlTree(text.slice(start, end), start, true);
  return tree ? { fields: fieldsOf(tree) } : { fields: [], fault: 'its front matter is not valid TOML' };
}

export function readFrontMatter(text: string): FrontMatter {
  const none: FrontMatter = { end: 0, fields: [] };
  const opening = OPENING.exec(text.slice(0, 16_000));
  if (!opening) return none;
  const start = opening[0].length;
  const isToml = opening[1] === '+++';
  const closing = (isToml ? /^\+\+\+[ \t]*\r?$/m : /^(?:-{3,}|\.\.\.)[ \t]*\r?$/m).exec(text.slice(start));
  const written = text.slice(start, closing ? start + closing.index : undefined);
  const opensWithKey = YAML_KEY.test(written.slice(0, 200));
  const firstSection = isToml ? -1 : written.search(/\n[ \t\r]*\n#{1,6} [^\n]*\n\r?\n(?![\w-]+:|#|$)/);
  if (!closing || (firstSection >= 0 && !yamlTree(written.slice(0, LIMITS.frontMatterChars), 0))) {
    // Without a key below it, the line of dashes is only a rule across the page.
    return opensWithKey ? { ...none, fault: `its front matter has no closing \`${opening[1]}\`` } : none;
  }
  const end = start + closing.index + closing[0].length;
  if (opening[2] && !/^ya?ml$/i.test(opening[2])) return { end, fields: [] };
  const body = { start, end: start + written.length, syntax: isToml ? 'toml' : 'yaml' } as const;
  const read =
    written.length > LIMITS.frontMatterChars
      ? { fields: [], fault: `its front matter is longer than ${LIMITS.frontMatterChars} characters` }
      : (isToml ? readToml : readYaml)(text, body);
  // Between two rules across the page there may be a list, with colons and no key.
  if (read.fault && !isToml && !/^[ \t]*[^\s#*-].*:/m.test(written.slice(0, 2000)) && /^\s*\n#/.test(written))
    return none;
  const isData = read.fields.length > 0 || written.includes(isToml ? '=' : ':') || !written.trim();
  return isData ? { end, body, fields: read.fields, fault: read.fault } : none;
}

/** The items of the list under `key` that are tables, each as its plain values. */
export function tablesUnder(key: string, text: string, { body }: FrontMatter): Map<string, DataScalar>[] {
  const written = body ? text.slice(body.start, body.end) : '';
  if (!body || !written.includes(key) || written.length > LIMITS.frontMatterChars) return [];
  const tree = (body.syntax === 'toml' ? tomlTree : yamlTree)(written, body.start);
  const list = tree?.entries.find((entry) => entry.key === key)?.value;
  return (list?.kind === 'list' ? list.items : []).flatMap((item) =>
    item.kind === 'map'
      ? new Map(item.entries.flatMap(({ key, value }) => (value?.kind === 'scalar' ? [[key, value] as const] : [])))
      : [],
  );
}
