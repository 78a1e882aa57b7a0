import { escapeRegExp } from '../../base/patterns.js';
import type { Splice } from '../../base/spans.js';
import { LABEL_URL_PREFIX } from '../../formats/inline.js';
import { WORD_NOT_BEFORE_ADR_ID } from '../../languages/en/edit-words.js';
import { hasNumberPlaceholder } from '../../languages/record-name.js';
import { idOf, padLike } from '../../log/ids.js';
import type { ExternalLog } from '../../log/model.js';
import type { Resolved } from '../../log/references/citing-file.js';
import { citedRecord } from '../../log/references/resolution.js';
import type { WrittenReference } from '../../record/references/reference.js';
import { digitsLike } from '../style/digits.js';
import { inDraftAddress } from './draft.js';
import type { RenumberingPlan } from './move.js';

/** Which record a citation of a shared number means: the one being renumbered, the other one, or unknown. */
export type MeantRecord = 'moved' | 'rival' | 'undecided';

/** When two records share a number, uses git history to decide which of them a line of a file refers to. */
export type MeantRecordFinder = (path: string, line: number) => MeantRecord;

/**
 * Replaces the number in a link or path: in each file name, in a label that is the id, and in a `#fragment` that names
 * the record itself.
 */
function inAddress({ record, number }: RenumberingPlan, text: string, { start, end, url }: WrittenReference): Splice[] {
  const { prefix, digits, suffix, separator, slug } = record.name;
  const spelled = (part: string): string => escapeRegExp(part).replace(/ |\P{ASCII}/gu, '(?:$&|(?:%..)+)');
  // A date or version in the address may have the same digits, so also match the start of what follows the number.
  const goesOn = slug ? spelled(separator) + (/^[a-z\d]/i.exec(slug.normalize('NFD'))?.[0] ?? '') : '[./]';
  const inName = String.raw`(?<![a-z\d.-])${spelled(prefix)}(${digits}${spelled(suffix)})(?=${goesOn})`;
  const word = record.log.proposals?.series ?? 'adr';
  const asId = `(?:${word}[-_]?)?(0*${record.number})`;
  // `#6-steps` may link to the record's sixth section, so a bare number must be followed by the title's first word.
  const firstWord = /\w*/.exec(record.title)?.[0];
  const inPage = url?.startsWith(LABEL_URL_PREFIX)
    ? String.raw`(?<![\w-])${asId}(?![\w-])`
    : String.raw`(?<=\.\w{2,8}|[/(])#(?=${word}|0|\d+-+${firstWord})${asId}(?![\w.])`;
  // The span of a path ends before its `#fragment`, so include the fragment here.
  const address = text.slice(start, end) + (/^#[\w-]*/.exec(text.slice(end, end + 40))?.[0] ?? '');
  return [...address.matchAll(new RegExp(`${inName}|${inPage}`, 'gi'))].map(
    ({ 0: written, 1: name, 2: id = '', index }) => {
      const to = start + index + written.length;
      return {
        start: to - (name ?? id).length,
        end: to,
        text: name ? padLike(record, number) : digitsLike(id, number),
      };
    },
  );
}

function sideOf(
  { record, rivals }: RenumberingPlan,
  { file, reference }: Resolved,
  sideAt: MeantRecordFinder,
): MeantRecord {
  if (file.path === record.path) return 'moved';
  if (rivals.some(({ path }) => path === file.path)) return 'rival';
  return sideAt(file.path, file.source.locate(reference.start).line);
}

/**
 * Returns an external log whose name appears near the reference on the same line. This catches wordings that the
 * reference scanner misses, such as "the org repository has it: ADR-4".
 */
function externalNamedBeside(
  { logs, record }: RenumberingPlan,
  { file, reference }: Resolved,
): ExternalLog | undefined {
  const { digits, linkedTo, start, end } = reference;
  if (!logs.externals.length || !digits || linkedTo !== undefined) return undefined;
  const { text } = file.source;
  const line = `${text.slice(Math.max(0, start - 60), start).replace(/.*\n/s, '')} ${text.slice(end, end + 60).replace(/\n.*/s, '')}`;
  // Ignore a name that is directly followed by another id: it belongs to that id.
  const words = line.toLowerCase().match(WORD_NOT_BEFORE_ADR_ID);
  return logs.externals.find(
    (log) =>
      words?.includes(log.name.toLowerCase()) &&
      (log.logs()?.records.some(({ number }) => number === record.number) ?? log.isExpected()),
  );
}

/**
 * Handles one reference that may point to the renumbered record or to a file that moves with it. Returns the edits, or
 * a message for the user if the reference cannot be updated safely.
 */
export function followMove(move: RenumberingPlan, found: Resolved, sideAt: MeantRecordFinder): Splice[] | string {
  const { record, number } = move;
  const { file, reference, reason, path, isPinned, isShared } = found;
  const id = idOf(record);
  const side = isShared ? sideOf(move, found, sideAt) : undefined;
  if (side === 'rival') return [];
  if (side === 'undecided') return `cites ${id}, and history does not say which record it means; check it by hand`;
  if (!side && path === undefined && !citedRecord(found)) return `may mean ${id}, but ${reason}; check it by hand`;
  const external = file.path === record.path ? undefined : externalNamedBeside(move, found);
  if (external) return `may mean ${id}, but its line names the external log ${external.name}; check it by hand`;
  if (isPinned) return `cites ${id} as it was at an earlier commit, so it was not changed`;
  if (reference.endsRange) return `has ${id} as the end of a range; reword it by hand`;
  const { text } = file.source;
  if (!reference.digits && hasNumberPlaceholder(record.name)) return inDraftAddress(move, text, reference);
  if (!reference.digits) return inAddress(move, text, reference);
  const { start, end } = reference.digits;
  return [{ start, end: reference.end, text: digitsLike(text.slice(start, end), number) }];
}
