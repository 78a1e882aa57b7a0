import { groupBy } from '../base/collections.js';
import { cleanPath, folderOf, isWithin, joinPath, nameOf } from '../base/paths.js';
import { type FoundId, findFileName, findId } from '../log/citations.js';
import { idOf, padLike } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { filingFolder } from '../log/series.js';
import type { Span } from '../record/adr.js';
import { parseDocument } from '../record/document.js';
import { nameAtPath } from '../record/name.js';
import { Source } from '../record/source.js';
import { asReference, tokenize, withAsides } from '../record/tokens.js';
import type { Side, SideFinder } from './citation-sides.js';
import type { Editor } from './editor.js';
import { digitsLike } from './heading.js';
import { lineAt, type Splice } from './splice.js';

export interface Move {
  editor: Editor;
  record: DecisionRecord;
  number: number;
  /** The other holders of its number, in its own log. */
  rivals: DecisionRecord[];
  sideAt: SideFinder;
  /** Its translations, appendices and attachments. */
  companions: string[];
}

const LINK = /\[((?:[^[\]\n]|\n(?!\s*\n)){0,400})\]\(<?([^()\s>]{1,1000})/g;
const within = (inner: Span, outer: Span): boolean => inner.start >= outer.start && inner.end <= outer.end;

/** Whether the path in front of this file name leads to the record, rather than to a namesake in another log. */
function leadsToRecord({ editor, record }: Move, path: string, text: string, { start }: Span): boolean {
  const namesakes = editor.before.logs.byStem().get(record.name.stem.toLowerCase()) ?? [];
  const written = /[^\s("'<`[]*$/.exec(text.slice(Math.max(0, start - 300), start))?.[0] ?? '';
  const folder = filingFolder(record);
  if (written.includes('://')) return written.endsWith(`/${folder}${folder && '/'}`);
  return (
    namesakes.length < 2 ||
    [joinPath(folderOf(path), written), written.replace(/^\//, '')].some((lead) => cleanPath(lead || '.') === folder)
  );
}

/** The forms that only a record uses: `0011`, "ADRs 10 and 11", `supersedes: [11]`. */
function looseNumbers(text: string, { number, name }: DecisionRecord): Span[] {
  return parseDocument(text).passages.flatMap(({ kind, label = '', value }) => {
    if (kind === 'title' || !value.text.includes(String(number))) return [];
    const isRelation = /^(?:status|super[sc]ede|replace|related|amend|extend|refine|depends|see also)/.test(label);
    const isListOfIds = isRelation && /^(?:super[sc]eded by)?[\s\d,[\]"']+$/i.test(value.text.trim());
    const tokens = withAsides(tokenize(value)).flatMap((token) =>
      isListOfIds && token.symbol === 'QUOTE' ? (token.inner ?? []) : token,
    );
    return tokens.flatMap((token) => {
      const { reference, digits } = isListOfIds ? asReference(token) : token;
      if (!digits || reference?.number !== number || reference.suffix || reference.series) return [];
      // `REQ-011`, `1,011` and `011-4` are other things' numbers, and so is one padded in another way.
      const isJoined =
        /[\w#][-_.:]?$|\d,$/.test(text.slice(digits.start - 2, digits.start)) ||
        /^[-_.:]\d/.test(text.slice(digits.end, digits.end + 2));
      const written = text.slice(digits.start, digits.end);
      return isJoined || (!isListOfIds && written.startsWith('0') && written !== name.digits) ? [] : digits;
    });
  });
}

function isEndOfRange(text: string, { start, end }: Span): boolean {
  const joint = String.raw`(?:\s+(?:through|thru|to)\s+|\s?(?:\.\.|–)\s?)(?:adr\W?)?`;
  return (
    new RegExp(`\\d${joint}$`, 'i').test(text.slice(Math.max(0, start - 30), start)) ||
    new RegExp(`^${joint}\\d`, 'i').test(text.slice(end, end + 30))
  );
}

async function meaningOf(move: Move, path: string, line: number): Promise<Side> {
  const { record, rivals, editor } = move;
  if (path === record.path) return 'moved';
  if (rivals.some((rival) => rival.path === path)) return 'rival';
  // Separate logs number on their own, so an id inside another log is that log's.
  const others = editor.before.logs.logs.filter(
    (log) => log !== record.log && log.series === record.log.series && log.byNumber.has(record.number ?? -1),
  );
  const home = editor.before.logs.byPath.get(path)?.log;
  if (
    home
      ? home !== record.log && home.byNumber.has(record.number ?? -1)
      : others.some((log) => log.root !== record.log.root && isWithin(path, log.root))
  )
    return 'rival';
  if (others.length && !isWithin(path, record.log.folder)) return 'undecided';
  return rivals.length ? move.sideAt(path, line) : 'moved';
}

/** The edits to one file. A citation that cannot be decided becomes a note instead. */
export async function citationEdits(move: Move, path: string, text: string): Promise<Splice[]> {
  const { editor, record, number } = move;
  const { name } = record;
  const renumbered = ({ start, end }: Span): Splice => ({
    start,
    end,
    text: digitsLike(text.slice(start, end), number),
  });
  const names = [record.path, ...move.companions.filter((file) => nameOf(file).startsWith(`${name.stem}-`))].flatMap(
    (file) => findFileName(text, { path: file, name: nameAtPath(file) }),
  );
  const ownNames = names.filter((span) => leadsToRecord(move, path, text, span));
  const splices: Splice[] = ownNames.map(({ start }) => {
    const from = start + name.prefix.length;
    return { start: from, end: from + name.digits.length + name.suffix.length, text: padLike(record, number) };
  });

  // A link says which record its text means, and so does an index row for its first cell.
  const settled: Span[] = [...names];
  const isIndexPage = editor.before.logs.indexPages.some((page) => page.path === path);
  const ownNumber = new RegExp(
    `(?<![\\d.-]|#)0*${record.number}(?!\\d)|(?<=adr[- #]{1,2})0*${record.number}(?!\\d)`,
    'i',
  );
  for (const link of text.matchAll(LINK)) {
    const span = { start: link.index, end: link.index + link[0].length };
    const isOurs = ownNames.some((own) => within(own, span));
    if (!isOurs && !/\.(?:mdx?|markdown)\b|:\/\//.test(link[2] ?? '')) continue;
    const rowStart = lineAt(text, span.start).start;
    const startsRow = isIndexPage && /^[^\p{L}[]*(?:adr\W?)?[\d\W]*$/iu.test(text.slice(rowStart, span.start));
    const start = startsRow ? rowStart : span.start;
    settled.push({ start, end: span.end });
    const digits = isOurs ? ownNumber.exec(text.slice(start, span.start + 1 + (link[1]?.length ?? 0))) : null;
    if (digits) splices.push(renumbered({ start: start + digits.index, end: start + digits.index + digits[0].length }));
  }

  const isRecord = editor.before.logs.byPath.get(path)?.log === record.log;
  const spans: FoundId[] = [
    ...findId(path, text, record),
    ...(isRecord && !name.suffix ? looseNumbers(text, record) : []),
  ];
  const source = new Source(text);
  for (const [span] of groupBy(spans, ({ start }) => start).values()) {
    if (!span || settled.some((known) => within(span, known))) continue;
    const { line } = source.locate(span.start);
    const side = await meaningOf(move, path, line);
    if (side !== 'rival' && span.doubtful) {
      editor.notes.push(
        `${path}:${line} may mean ${idOf(record)}, or a name in code or another project; check it by hand`,
      );
      continue;
    }
    if (side === 'moved' && isEndOfRange(text, span)) {
      editor.notes.push(`${path}:${line} has ${idOf(record)} as the end of a range; reword it by hand`);
      continue;
    }
    if (side === 'moved') splices.push({ ...renumbered(span), end: span.end + name.suffix.length });
    else if (side === 'undecided')
      editor.notes.push(
        `${path}:${line} cites ${idOf(record)}, and history does not say which record it means; check it by hand`,
      );
  }
  return splices;
}
