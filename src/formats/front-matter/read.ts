import { LIMITS } from '../../base/limits.js';
import type { Span } from '../../base/spans.js';
import { readFieldLines, YAML_KEY } from './lines.js';
import { tomlTree } from './toml.js';
import { type DataScalar, fieldsOf, type RawField } from './tree.js';
import { yamlTree } from './yaml.js';

export type DataSyntax = 'yaml' | 'toml';

export interface FrontMatter {
  /** The offset after the front matter, or 0 if the file has none. */
  end: number;
  /** The text between the fences. Undefined if there is no front matter, or it is neither YAML nor TOML. */
  body?: Span & { syntax: DataSyntax };
  /** The offsets in these fields are relative to the whole file. */
  fields: RawField[];
  fault?: string;
}

// The opening fence, which may follow comments and blank lines. Code in a fence such as `---js` is never run.
const OPENING = /^(?:\s*<!--[^<>]{0,4000}-->){0,3}\s*?(?<=^|\n)(---|\+\+\+)([a-z]*)[ \t]*\r?\n/i;

const STATUS_KEY = /^status$/i;

function readYaml(text: string, { start, end }: Span): Pick<FrontMatter, 'fields' | 'fault'> {
  const body = text.slice(start, end);
  const lines = readFieldLines(body, start);
  if (lines.isSimple) return { fields: lines.fields };
  const tree = yamlTree(body, start);
  if (tree) return { fields: fieldsOf(tree) };
  const status = lines.fields.find((field) => STATUS_KEY.test(field.key))?.values[0];
  const statusIsCutOff = status && /^(?:\[[^\]]*|\{[^}]*)$/.test(text.slice(status.start, status.end));
  if (!statusIsCutOff && lines.fields.length > lines.strayLines) return { fields: lines.fields };
  return { fields: [], fault: 'its front matter is not valid YAML, and cannot be read as `key: value` lines either' };
}

function readToml(text: string, { start, end }: Span): Pick<FrontMatter, 'fields' | 'fault'> {
  const tree = tomlTree(text.slice(start, end), start, true);
  return tree ? { fields: fieldsOf(tree) } : { fields: [], fault: 'its front matter is not valid TOML' };
}

const YAML_LANGUAGE = /^ya?ml$/i;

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
    // If no key follows, the `---` is only a horizontal rule, and not unclosed front matter.
    return opensWithKey ? { ...none, fault: `its front matter has no closing \`${opening[1]}\`` } : none;
  }
  const end = start + closing.index + closing[0].length;
  if (opening[2] && !YAML_LANGUAGE.test(opening[2])) return { end, fields: [] };
  const body = { start, end: start + written.length, syntax: isToml ? 'toml' : 'yaml' } as const;
  const read =
    written.length > LIMITS.frontMatterChars
      ? { fields: [], fault: `its front matter is longer than ${LIMITS.frontMatterChars} characters` }
      : (isToml ? readToml : readYaml)(text, body);
  // A heading and a list between two horizontal rules are not front matter, even if the list items contain colons.
  if (read.fault && !isToml && !/^[ \t]*[^\s#*-].*:/m.test(written.slice(0, 2000)) && /^\s*\n#/.test(written))
    return none;
  const isData = read.fields.length > 0 || written.includes(isToml ? '=' : ':') || !written.trim();
  return isData ? { end, body, fields: read.fields, fault: read.fault } : none;
}

/** Reads the list of maps under the front matter key `key`. Returns the scalar values of each map. */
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
