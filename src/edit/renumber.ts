import { UserError } from '../base/errors.js';
import { isWithin, nameOf } from '../base/paths.js';
import { filesHolding } from '../git/search.js';
import { searchWords } from '../log/citations.js';
import { idOf, padLike } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import { type SideFinder, sideFinder } from './citation-sides.js';
import type { Editor } from './editor.js';
import { withOwnNumber } from './heading.js';
import { citationEdits, type Move } from './renumber-citations.js';
import { applySplices } from './splice.js';

function isNamedAfter(name: string, stem: string): boolean {
  return name.startsWith(stem) && /^(?:$|[-.])/.test(name.slice(stem.length));
}

/** Moves a record to `number`, with its heading, its translations and every citation that means it. */
export async function renumber(editor: Editor, record: DecisionRecord, number: number): Promise<void> {
  const { session, before, draft } = editor;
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

  const { repository } = session.workspace;
  const rivals =
    log.byNumber.get(record.number)?.filter((other) => other !== record && other.name.suffix === name.suffix) ?? [];
  const sideAt: SideFinder =
    rivals.length && repository ? await sideFinder(repository, record, rivals) : async () => 'undecided';
  // `0006-queues-for-mail.png` goes with `0006-queues-for-mail.md`, and not with `0006-queues.md`.
  const longerNames = rivals.map((rival) => rival.name.stem).filter((stem) => stem.length > name.stem.length);
  const isNamedAfterIt = (part: string): boolean =>
    isNamedAfter(part, name.stem) && !longerNames.some((stem) => isNamedAfter(part, stem));
  const companions = [...before.snapshot.files.keys()].filter(
    (path) =>
      !before.logs.byPath.has(path) &&
      isWithin(path, log.root) &&
      path.slice(log.root.length).split('/').some(isNamedAfterIt),
  );
  const move: Move = { editor, record, number, rivals, sideAt, companions };
  const holders = filesHolding(
    session.workspace,
    before.snapshot,
    [...searchWords(record), String(record.number)],
    session.notes,
  );
  const found = new Map(Array.from(holders, ({ path, text }) => [path, text]));
  for (const path of [...found.keys()].filter(
    (path) => session.isCitingFile(path) && !before.logs.templates.includes(path),
  )) {
    const text = found.get(path) ?? '';
    const splices = await citationEdits(move, path, text);
    if (!splices.length) continue;
    if (draft.presenceOf(path) === 'sparse')
      editor.notes.push(`${path} cites ${idOf(record)}, but is outside this sparse checkout`);
    else {
      // Git's copy may have other line ends than the disk's.
      const onDisk = draft.text(path);
      const edits = onDisk === text ? splices : await citationEdits(move, path, onDisk);
      draft.edit(path, () => applySplices(onDisk, edits));
    }
  }

  const stem = name.prefix + padLike(record, number) + name.separator + name.slug;
  const moved = (path: string): string => log.root + path.slice(log.root.length).replace(name.stem, () => stem);
  for (const path of [record.path, ...companions]) {
    const isText =
      path === record.path
        ? !record.facts.unreadable
        : nameOf(path).startsWith(name.stem) && /\.mdx?$/.test(path) && !before.snapshot.opaque.has(path);
    if (isText) draft.edit(path, (text) => withOwnNumber(text, number, [record.number ?? number]));
    draft.move(path, moved(path));
  }
}
