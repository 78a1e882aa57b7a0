import { applySplices, type Splice } from '../../base/spans.js';
import { citationsIn, decideId } from '../../edit/renumber/citations.js';
import { hasHeading, movedPath, planMove } from '../../edit/renumber/move.js';
import { withOwnNumber } from '../../edit/renumber/own-number.js';
import { formatOf } from '../../formats/registry.js';
import { idOf } from '../../log/ids.js';
import { searchWords } from '../../record/citations/ids.js';
import type { Tree } from '../../repo/tree.js';
import { freeNumberFinder } from '../free-number.js';
import { filesHolding } from '../read/versions.js';
import { sideFinder } from './citation-sides.js';
import type { Editor } from './editor.js';

/** A link is never written through. It is told by what it leads to having the record's very bytes. */
function symbolicLinkNotes(tree: Tree, path: string): string[] {
  const own = tree.file(path);
  return [...tree.list().opaque].flatMap((link) => {
    const content = tree.file(link);
    const leadsToIt = Buffer.isBuffer(own) && Buffer.isBuffer(content) && own.equals(content);
    return leadsToIt ? `${link} is a symbolic link to ${path}; point it at the new name by hand` : [];
  });
}

/** Moves a record to `wanted`, or else a free number, with its heading, its translations and every citation that means it. */
export async function renumber(editor: Editor, id: string, wanted?: number): Promise<void> {
  const { run, before, draft } = editor;
  const record = editor.pick(id);
  const move = planMove(before.logs, record, wanted ?? freeNumberFinder(run.repo, before.logs)(record.log));
  const sideAt = await sideFinder(run.repo, move);
  const hosted = run.repo.history?.hostedAt() ?? [];
  const citationEdits = (path: string, text: string): Splice[] => {
    const { splices, ids, notes } = citationsIn(move, hosted, path, text);
    editor.notes.add(...notes);
    for (const id of ids) {
      const decided = decideId(move, path, text, { ...id, side: id.side ?? sideAt(path, id.line) });
      if (typeof decided === 'string') editor.notes.add(decided);
      else if (decided) splices.push(decided);
    }
    return splices;
  };
  for (const [path, text] of filesHolding(run, before.tree, [...searchWords(record), String(record.number)])) {
    const splices = before.logs.templates.includes(path) ? [] : citationEdits(path, text);
    if (!splices.length) continue;
    if (draft.presenceOf(path) === 'sparse')
      editor.notes.add(`${path} cites ${idOf(record)}, but is outside this sparse checkout`);
    else {
      // Git's copy may have other line ends than the disk's.
      const onDisk = draft.text(path);
      const edits = onDisk === text ? splices : citationEdits(path, onDisk);
      draft.edit(path, () => applySplices(onDisk, edits));
    }
  }
  editor.notes.add(...symbolicLinkNotes(before.tree, record.path));
  for (const path of [record.path, ...move.companions]) {
    if (hasHeading(move, path))
      draft.edit(path, (text) => withOwnNumber(text, formatOf(path), move.number, [record.number ?? move.number]));
    draft.move(path, movedPath(move, path));
  }
}
