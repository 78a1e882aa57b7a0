import { uniqueBy } from '../../base/collections.js';
import { cleanPath, folderOf, isWithin, joinPath, nameOf } from '../../base/paths.js';
import { holdsAny, liesInAny, type Span, type Splice } from '../../base/spans.js';
import { BY_LABEL } from '../../formats/inline.js';
import { EXTENSIONS, formatOf, linksByPage, READ_FORMAT } from '../../formats/registry.js';
import { Source } from '../../formats/source.js';
import { nameAtPath } from '../../languages/record-name.js';
import { pathOfUrl } from '../../languages/references.js';
import { filingFolder } from '../../log/discovery/series.js';
import { idOf, padLike } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { type FoundId, findFileName, findId, looseNumbers } from '../../record/citations/ids.js';
import { parseDocument } from '../../record/document.js';
import { digitsLike } from '../style/own-fields.js';

export type Side = 'moved' | 'rival' | 'undecided';

export interface Move {
  logs: LogSet;
  record: DecisionRecord;
  number: number;
  /** The other holders of its number, in its own log. */
  rivals: DecisionRecord[];
  /** Its translations, appendices and attachments. */
  companions: string[];
  /** Where other files have its name, and keep it. */
  namesakeFolders: string[];
}

/** An id in a text. Its `side` is absent where only history can tell which record it means. */
export interface CitedId extends FoundId {
  line: number;
  side: Side | undefined;
}

const TO_SITE = /:\/\/|^\/\/[\w-]+\.\w/;
const TO_PAGE_OR_SITE = new RegExp(String.raw`\.(?:${EXTENSIONS})\b|${TO_SITE.source}`);

const LONGEST_ROW_LEAD = 200;

const pathInFront = (text: string, { start }: Span): string =>
  /[^\s("'<`[]*$/.exec(text.slice(Math.max(0, start - 300), start))?.[0].replace(/^\W*(?:xref|link|include):+/, '') ??
  '';

/** Whether the path in front of this file name leads to the record, rather than to a namesake that stays. */
function leadsToRecord({ logs, record, namesakeFolders }: Move, path: string, written: string): boolean {
  const leads = [joinPath(folderOf(path), written), written.replace(/^\//, '')].map((lead) => cleanPath(lead || '.'));
  const folders = [filingFolder(record), ...namesakeFolders];
  const [reached] = leads.flatMap((lead) => folders.filter((folder) => folder.normalize() === lead.normalize()));
  return reached === undefined
    ? logs.byStem().get(record.name.stem.toLowerCase())?.length === 1
    : reached === filingFolder(record);
}

/** Whether a URL surely shows the record's folder as it is now: on one of the clone's own hosts, on a branch. */
function isLiveUrl({ record }: Move, hosted: readonly string[], url: string): boolean {
  const folder = filingFolder(record);
  const [, home = '', ref = ''] =
    /:\/\/(?:www\.)?(.+?)\/(?:-\/)?(?:blob|tree|raw|src(?:\/branch)?)\/([^/]+)\//.exec(url) ?? [];
  const isPinned = /^(?:[\da-f]{7,64}|v?\d.*|commit|tag)$/i.test(ref);
  return hosted.includes(home.toLowerCase()) && !isPinned && url.endsWith(`/${ref}/${folder}${folder && '/'}`);
}

function isEndOfRange(text: string, { start, end }: Span): boolean {
  const joint = String.raw`(?:\s+(?:through|thru|to)\s+|\s?(?:\.\.|–)\s?)(?:adr\W?)?`;
  return (
    new RegExp(`\\d${joint}$`, 'i').test(text.slice(Math.max(0, start - 30), start)) ||
    new RegExp(`^${joint}\\d`, 'i').test(text.slice(end, end + 30))
  );
}

function meaningOf({ logs, record, rivals }: Move, path: string): Side | undefined {
  if (path === record.path) return 'moved';
  if (rivals.some((rival) => rival.path === path)) return 'rival';
  // Separate logs number on their own, so an id inside another log is that log's.
  const others = logs.logs.filter(
    (log) => log !== record.log && log.series === record.log.series && log.byNumber.has(record.number ?? -1),
  );
  const home = logs.byPath.get(path)?.log;
  const isInOtherRoot = others.some((log) => log.root !== record.log.root && isWithin(path, log.root));
  if (home ? home !== record.log && home.byNumber.has(record.number ?? -1) : isInOtherRoot) return 'rival';
  if (others.length && !isWithin(path, record.log.folder)) return 'undecided';
  return rivals.length ? undefined : 'moved';
}

function renumbered(text: string, { start, end }: Span, number: number): Splice {
  return { start, end, text: digitsLike(text.slice(start, end), number) };
}

/** The edits to the file names and links in one file, the ids that are left to decide, and the URLs that stay. */
type Citations = { splices: Splice[]; ids: CitedId[]; notes: string[] };

/** `hosted` are the clone's remotes, as `host/owner/name`. */
export function citationsIn(move: Move, hosted: readonly string[], path: string, text: string): Citations {
  const { logs, record, number } = move;
  const format = formatOf(path);
  const { name } = record;
  const names = [record.path, ...move.companions.filter((file) => nameOf(file).startsWith(`${name.stem}-`))].flatMap(
    (file) => findFileName(text, { path: file, name: nameAtPath(file) }),
  );
  const isInUrl = (span: Span): boolean => TO_SITE.test(pathInFront(text, span));
  const ownNames = names.filter((span) =>
    isInUrl(span)
      ? isLiveUrl(move, hosted, pathInFront(text, span))
      : leadsToRecord(move, path, pathInFront(text, span)),
  );
  const splices: Splice[] = ownNames.map(({ start }) => {
    const from = start + name.prefix.length;
    return { start: from, end: from + name.digits.length + name.suffix.length, text: padLike(record, number) };
  });

  const headingAnchor = new RegExp(String.raw`^[.\w/]{0,12}#(?:adr-?)?(0*${record.number})(?=[-[,>])`, 'di');
  for (const { end } of ownNames) {
    const [from, to = 0] = headingAnchor.exec(text.slice(end, end + 40))?.indices?.[1] ?? [];
    if (from) splices.push(renumbered(text, { start: end + from, end: end + to }, number));
  }
  // A link says which record its text means, and so does an index row for its first cell.
  const document = READ_FORMAT.test(path) ? parseDocument(text, format) : undefined;
  const links = [...(document?.definitions ?? []), ...(document?.passages ?? []).flatMap(({ whole }) => whole.links)];
  const elsewhere = links.filter(
    ({ url }) => TO_PAGE_OR_SITE.test(url) && !pathOfUrl(url).normalize().includes(name.stem.normalize()),
  );
  // A site may be the record's own pull request, or another project's record.
  const settled: Span[] = [...names, ...elsewhere.filter(({ url }) => !TO_SITE.test(url))];
  const source = new Source(text);
  const isOwnName = holdsAny(ownNames);
  const isIndexPage = logs.indexPages.some((page) => page.path === path);
  const ownNumber = new RegExp(
    `(?<![\\d.-]|#)0*${record.number}(?!\\d)|(?<=adr[- #]{1,2})0*${record.number}(?!\\d)`,
    'i',
  );
  for (const span of format.linksIn(text)) {
    const isOurs = isOwnName(span);
    if (
      !isOurs &&
      !TO_PAGE_OR_SITE.test(span.url) &&
      !(linksByPage(path) && !span.url.startsWith(BY_LABEL) && nameAtPath(span.url).slug)
    )
      continue;
    const rowStart = isIndexPage ? span.start + 1 - source.locate(span.start).column : 0;
    const startsRow =
      isIndexPage &&
      span.start - rowStart < LONGEST_ROW_LEAD &&
      /^[^\p{L}[]*(?:adr\W?)?[\d\W]*$/iu.test(text.slice(rowStart, span.start));
    const start = startsRow ? rowStart : span.start;
    settled.push({ start, end: span.end });
    const digits = isOurs
      ? ownNumber.exec(
          text.slice(start, span.start).padEnd(span.label.start - start) + text.slice(span.label.start, span.label.end),
        )
      : null;
    if (digits)
      splices.push(
        renumbered(text, { start: start + digits.index, end: start + digits.index + digits[0].length }, number),
      );
  }

  const isRecord = logs.byPath.get(path)?.log === record.log;
  const spans: FoundId[] = [
    ...findId(path, text, record),
    ...(isRecord && document && !name.suffix ? looseNumbers(document, record) : []),
  ];
  const [isSettled, isElsewhere] = [liesInAny(settled), liesInAny(elsewhere)];
  const open = uniqueBy(spans, ({ start }) => start).filter((span) => !isSettled(span));
  const side = open.length ? meaningOf(move, path) : undefined;
  const lineOf = ({ start }: Span): number => source.locate(start).line;
  const isDoubtful = (id: FoundId): boolean => id.doubtful || isElsewhere(id);
  const notes = names
    .filter((span) => isInUrl(span) && !isOwnName(span))
    .map(
      (span) =>
        `${path}:${lineOf(span)} has ${name.stem} in a URL, which may be pinned or another project's; check it by hand`,
    );
  return { splices, notes, ids: open.map((id) => ({ ...id, line: lineOf(id), side, doubtful: isDoubtful(id) })) };
}

/** The edit to an id whose side is known, or else a note, or nothing for the rival's. */
export function decideId(
  { record, number }: Move,
  path: string,
  text: string,
  id: CitedId,
): Splice | string | undefined {
  const place = `${path}:${id.line}`;
  if (id.side === 'rival') return undefined;
  if (id.doubtful) return `${place} may mean ${idOf(record)}, or a name in code or another project; check it by hand`;
  if (id.side === 'undecided')
    return `${place} cites ${idOf(record)}, and history does not say which record it means; check it by hand`;
  if (isEndOfRange(text, id)) return `${place} has ${idOf(record)} as the end of a range; reword it by hand`;
  return { ...renumbered(text, id, number), end: id.end + record.name.suffix.length };
}
