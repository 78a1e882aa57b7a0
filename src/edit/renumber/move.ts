import { UserError } from '../../base/errors.js';
import { isWithin, nameOf } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { faultOnWindows, portableName } from '../../base/windows-names.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { hasNumberPlaceholder, type RecordName } from '../../languages/record-name.js';
import { padLike } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { typicallyNamed } from '../new/path.js';

export interface RenumberingPlan {
  logs: LogSet;
  record: DecisionRecord;
  number: number;
  /** The record's new file name, without the extension. */
  stem: string;
  /** The other records in the same log that have the record's current number. */
  rivals: DecisionRecord[];
  /** The files that move with the record: its translations, appendices and attachments. */
  companions: string[];
}

function isNamedAfter(name: string, stem: string): boolean {
  const [whole, start] = [name.normalize(), stem.normalize()];
  return whole.startsWith(start) && /^(?:$|[-.])/.test(whole.slice(start.length));
}

/**
 * Returns the record's new file name without the extension. A draft is named like the log's numbered records, whatever
 * the form of its number placeholder.
 */
function stemFor(record: DecisionRecord, number: number): string {
  const { name, log } = record;
  if (!hasNumberPlaceholder(name)) {
    const idEnd = name.prefix.length + name.digits.length + name.suffix.length;
    return name.prefix + padLike(record, number) + name.stem.slice(idEnd);
  }
  const model = typicallyNamed(log.records.filter((other) => other.name.kind === 'numbered' && !other.name.date));
  const { prefix, separator, slug } = model?.name ?? name;
  const digits = model ? padLike(model, number) : String(number).padStart(name.digits.length === 3 ? 3 : 4, '0');
  return prefix + digits + (slug && name.slug ? separator + name.slug : '');
}

function canBeNumbered({ name, number, log }: DecisionRecord): boolean {
  if (!hasNumberPlaceholder(name)) return number !== null && name.kind === 'numbered';
  return log.byNumber.size > 0 || log.records.every((other) => other.name.kind === 'bare');
}

/**
 * Plans a renumbering, and throws if the number is taken. `staying` is true for files that must not move with the
 * record, even if they are named after it.
 */
export function planMove(
  logs: LogSet,
  record: DecisionRecord,
  number: number,
  staying: (path: string) => boolean,
): RenumberingPlan {
  const { name, log } = record;
  if (!canBeNumbered(record))
    throw new UserError(
      hasNumberPlaceholder(name)
        ? `the log of ${record.path} does not number its records`
        : `${record.path} has no number in its name`,
    );
  const holder =
    log.byNumber.get(number)?.find((other) => other !== record || !hasNumberPlaceholder(name))?.path ??
    (log.reserved.has(number) && 'a file that is not read as a record');
  if (holder)
    throw new UserError(`${holder} already has the number ${number}`, 'leave the number out to take the next free one');

  const rivals =
    log.byNumber.get(record.number ?? -1)?.filter((other) => other !== record && other.name.suffix === name.suffix) ??
    [];
  // `0006-queues-for-mail.png` belongs to `0006-queues-for-mail.md`, and not to `0006-queues.md`.
  const namesakes = hasNumberPlaceholder(name) ? log.records : rivals;
  const longerNames = namesakes.map((rival) => rival.name.stem).filter((stem) => stem.length > name.stem.length);
  const isNamedAfterIt = (part: string): boolean =>
    isNamedAfter(part, name.stem) && !longerNames.some((stem) => isNamedAfter(part, stem));
  const companions = [...logs.tree.files.keys()].filter(
    (path) =>
      !logs.byPath.has(path) &&
      isWithin(path, log.root) &&
      path.slice(log.root.length).split('/').some(isNamedAfterIt) &&
      !staying(path),
  );
  const odd = [record.path, ...companions]
    .flatMap((path) => path.slice(log.root.length).split('/'))
    .find((part) => isNamedAfterIt(part) && faultOnWindows(part));
  if (odd)
    throw new UserError(
      `Windows could not check out ${odd} under a new number either: the name ${faultOnWindows(odd)}`,
      remedy`rename it to ${portableName(odd)} and run ${action('verify', '--fix')} first`,
    );
  return { logs, record, number, stem: stemFor(record, number), rivals, companions };
}

/**
 * Gives the file name the new stem, but keeps its own spelling of the slug, which may use another Unicode normal form.
 */
function withStem(fileName: string, { stem: old, slug }: RecordName, stem: string): string {
  const kept = slug && stem.endsWith(slug) ? slug.length : 0;
  return stem.slice(0, stem.length - kept) + fileName.slice(old.length - kept);
}

export function movedPath({ record, stem }: RenumberingPlan, path: string): string {
  const { name, log } = record;
  const parts = path.slice(log.root.length).split('/');
  const named = parts.findIndex((part) => isNamedAfter(part, name.stem));
  return log.root + parts.with(named, withStem(parts[named] ?? '', name, stem)).join('/');
}

/** True if this moved file is a readable document, whose heading may contain the record's number. */
export function hasHeading({ logs, record }: RenumberingPlan, path: string): boolean {
  if (path === record.path) return !record.facts.unreadable;
  return isNamedAfter(nameOf(path), record.name.stem) && PARSED_EXTENSION.test(path) && !logs.tree.opaque.has(path);
}
