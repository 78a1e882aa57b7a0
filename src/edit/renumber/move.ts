import { UserError } from '../../base/errors.js';
import { isWithin, nameOf } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { faultOnWindows, portableName } from '../../base/windows-names.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { padLike } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';

export interface Move {
  logs: LogSet;
  record: DecisionRecord;
  number: number;
  /** The other holders of its number, in its own log. */
  rivals: DecisionRecord[];
  /** Its translations, appendices and attachments. */
  companions: string[];
}

function isNamedAfter(name: string, stem: string): boolean {
  const [whole, start] = [name.normalize(), stem.normalize()];
  return whole.startsWith(start) && /^(?:$|[-.])/.test(whole.slice(start.length));
}

/** Refuses a number that is taken. `staying` are files that do not move with the record, whatever their name. */
export function planMove(
  logs: LogSet,
  record: DecisionRecord,
  number: number,
  staying: (path: string) => boolean,
): Move {
  const { name, log } = record;
  if (record.number === null || name.kind !== 'numbered')
    throw new UserError(`${record.path} has no number in its name`);
  const holder =
    log.byNumber.get(number)?.[0]?.path ?? (log.reserved.has(number) && 'a file that is not read as a record');
  if (holder)
    throw new UserError(
      `${holder} already holds the number ${number}`,
      'leave the number out to take the next free one',
    );

  const rivals =
    log.byNumber.get(record.number)?.filter((other) => other !== record && other.name.suffix === name.suffix) ?? [];
  // `0006-queues-for-mail.png` goes with `0006-queues-for-mail.md`, and not with `0006-queues.md`.
  const longerNames = rivals.map((rival) => rival.name.stem).filter((stem) => stem.length > name.stem.length);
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
  return { logs, record, number, rivals, companions };
}

export function movedPath({ record, number }: Move, path: string): string {
  const { name, log } = record;
  const idEnd = name.prefix.length + name.digits.length + name.suffix.length;
  const parts = path.slice(log.root.length).split('/');
  const named = parts.findIndex((part) => isNamedAfter(part, name.stem));
  return log.root + parts.with(named, name.prefix + padLike(record, number) + parts[named]?.slice(idEnd)).join('/');
}

/** Whether this file of the move may hold the number in its heading. */
export function hasHeading({ logs, record }: Move, path: string): boolean {
  if (path === record.path) return !record.facts.unreadable;
  return isNamedAfter(nameOf(path), record.name.stem) && READ_FORMAT.test(path) && !logs.tree.opaque.has(path);
}
