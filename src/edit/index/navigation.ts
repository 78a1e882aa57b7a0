import { UserError } from '../../base/errors.js';
import { applySplices, lineAt, newlineOf, type Splice } from '../../base/spans.js';
import { NormalizedSource } from '../../formats/source.js';
import { NUMBER_OR_ADR_ID } from '../../languages/en/index-words.js';
import { idOf } from '../../log/ids.js';
import type { LogIndex } from '../../log/indexes.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { wantedEntry } from '../../log/navigation.js';
import { splitTitle } from '../../record/title.js';
import { digitsLike } from '../style/digits.js';
import { titleToWrite } from '../style/references.js';

// Adds a record to a site's navigation file by copying the line of a neighbouring entry. If that line has an unknown
// form, the user is asked to add the entry.

/**
 * A marker that replaces the page's path in a line. The two patterns below then match a line with exactly one entry.
 */
const PAGE = '\0';
const IN_YAML = new RegExp(
  String.raw`^(?<open>[ \t]*-[ \t]+)(?:(?<label>"[^"]*"|'[^']*'|[^\s"'#[{][^#]*?):[ \t]+)?["']?${PAGE}["']?$`,
);
const IN_SCRIPT = new RegExp(String.raw`^[ \t]*(["'])${PAGE}\1,?$`);
/**
 * Matches text that ends in `[` or `,`, so the next string may be an array element and not the value of a key like
 * `id:`.
 */
const BEFORE_ELEMENT = /[[,][ \t]*(?:\/\/.*)?\s*$/;
const NEEDS_NO_ESCAPE = /^[\p{L}\p{N}./][\p{L}\p{M}\p{N} _./()-]*$/u;

function labelLike(label: string, record: DecisionRecord, path: string): string {
  const bare = label.replace(/^["']|["']$/g, '');
  const withNumber = (id: string): string =>
    record.number === null ? '' : id.replace(/\d+/, (digits) => digitsLike(digits, record.number ?? 0));
  const words =
    (NUMBER_OR_ADR_ID.test(bare) && withNumber(bare)) ||
    withNumber(splitTitle(bare).prefix) + titleToWrite(record, path);
  return bare === label && NEEDS_NO_ESCAPE.test(words) ? words : JSON.stringify(words);
}

export function withEntries(
  logs: LogSet,
  { page, entries }: LogIndex,
  records: readonly DecisionRecord[],
  text: string,
): string {
  const [source, newline] = [new NormalizedSource(text), newlineOf(text)];
  const isYaml = page.facts.index?.top !== undefined;
  const isNewestFirst = (entries[0]?.record.path ?? '') > (entries.at(-1)?.record.path ?? '');
  const spliceFor = (record: DecisionRecord): Splice => {
    const { url, beside, replaces } = wantedEntry(logs, page, entries, record);
    const entry = replaces ?? beside.entry;
    const start = source.offsetOf(entry);
    const end = start + entry.url.length;
    const line = lineAt(text, start);
    const rest = text.slice(end, line.end).trimEnd();
    const shape = text.slice(line.start, start) + PAGE + rest;
    const found = isYaml
      ? IN_YAML.exec(shape)
      : BEFORE_ELEMENT.test(text.slice(Math.max(0, line.start - 300), line.start)) && IN_SCRIPT.exec(shape);
    if (replaces && NEEDS_NO_ESCAPE.test(url)) return { start, end, text: url };
    if (!found || !NEEDS_NO_ESCAPE.test(url))
      throw new UserError(`${page.path} does not list ${idOf(record)}`, `add ${url} by hand, near line ${entry.line}`);
    const { open = '', label = '' } = found.groups ?? {};
    const tail = shape.slice(open.length + label.length).replace(PAGE, () => url);
    const copy = open + (label && labelLike(label, record, page.path)) + tail;
    const comma = isYaml || copy.endsWith(',') ? '' : ',';
    return beside.record.path > record.path !== isNewestFirst
      ? { start: line.start, end: line.start, text: copy + comma + newline }
      : { start: end + rest.length, end: end + rest.length, text: comma + newline + copy };
  };
  return applySplices(text, (isNewestFirst ? records.toReversed() : records).map(spliceFor));
}
