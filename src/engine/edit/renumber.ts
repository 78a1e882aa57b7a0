import { unique } from '../../base/collections.js';
import { listed } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import { applySplices, type Splice } from '../../base/spans.js';
import { citationsIn, decideId, type Move } from '../../edit/renumber/citations.js';
import { reasonToLeave } from '../../edit/renumber/left-alone.js';
import { hasHeading, movedPath, planMove } from '../../edit/renumber/move.js';
import { withOwnNumber } from '../../edit/renumber/own-number.js';
import { formatOf } from '../../formats/registry.js';
import { Source } from '../../formats/source.js';
import { idOf } from '../../log/ids.js';
import { findFileName, findId, searchWords } from '../../record/citations/ids.js';
import { type Tree, textIn } from '../../repo/tree.js';
import { GENERATED } from '../../site/generated.js';
import { isOfLog } from '../ask/marks.js';
import { freeNumberFinder } from '../free-number.js';
import { filesHolding } from '../read/versions.js';
import { sideFinder } from './citation-sides.js';
import type { Editor } from './editor.js';
import { requireStillEncrypted } from './secrets.js';

/** A link is never written through. It is told by what it leads to having the record's very bytes. */
function symbolicLinkNotes(tree: Tree, path: string): string[] {
  const own = tree.file(path);
  return [...tree.list().opaque].flatMap((link) => {
    const content = tree.file(link);
    const leadsToIt = Buffer.isBuffer(own) && Buffer.isBuffer(content) && own.equals(content);
    return leadsToIt ? `${link} is a symbolic link to ${path}; point it at the new name by hand` : [];
  });
}

/** Every text file of our site says so at its top. */
const isOfSite = (text: string): boolean => text.slice(0, 200).includes(GENERATED);

function moveCitations({ run, before, draft, notes }: Editor, move: Move): void {
  const { logs, record } = move;
  const sideAt = sideFinder(run.repo, move);
  const hosted = run.repo.history?.hostedAt() ?? [];
  const citationEdits = (path: string, text: string): Splice[] => {
    const found = citationsIn(move, hosted, path, text);
    notes.add(...found.notes);
    for (const id of found.ids) {
      const decided = decideId(move, path, text, { ...id, side: id.side ?? sideAt(path, id.line) });
      if (typeof decided === 'string') notes.add(decided);
      else if (decided) found.splices.push(decided);
    }
    return found.splices;
  };
  const citing: { path: string; text: string; splices: Splice[] }[] = [];
  const site: string[] = [];
  for (const [path, text] of filesHolding(run, before.tree, [...searchWords(record), String(record.number)])) {
    if (logs.templates.includes(path)) continue;
    if (isOfSite(text) && !isOfLog(logs, path)) {
      if (findId(path, text, record).length || findFileName(text, record).length) site.push(path);
      continue;
    }
    const splices = citationEdits(path, text);
    if (splices.length) citing.push({ path, text, splices });
  }
  if (site.length)
    notes.add(
      remedy`the site still has ${idOf(record)} in ${listed(site.sort())}; build it again with ${action('site', '--out', '<folder>')}`,
    );

  const marked = run.repo.checkout?.markedAsCopies(citing.map(({ path }) => path));
  for (const { path, text, splices } of citing) {
    const isOwn = isOfLog(logs, path) || (move.companions.includes(path) && hasHeading(move, path));
    const reason = isOwn ? undefined : reasonToLeave(path, text, marked?.has(path) ?? false);
    if (reason) {
      const source = new Source(text);
      const lines = unique(splices.map(({ start }) => source.locate(start).line)).sort((a, b) => a - b);
      notes.add(
        `${listed(lines.map((line) => `${path}:${line}`))} still ${lines.length > 1 ? 'cite' : 'cites'} ${idOf(record)}: the file is ${reason}`,
      );
    } else if (draft.presenceOf(path) === 'sparse')
      notes.add(`${path} cites ${idOf(record)}, but is outside this sparse checkout`);
    else {
      // Git's copy may have other line ends than the disk's.
      const onDisk = draft.text(path);
      const edits = onDisk === text ? splices : citationEdits(path, onDisk);
      draft.edit(path, () => applySplices(onDisk, edits));
    }
  }
}

/** Moves a record to `wanted`, or else a free number, with its heading, its translations and every citation that means it. */
export function renumber(editor: Editor, id: string, wanted?: number): void {
  const { run, before, draft } = editor;
  const record = editor.pick(id);
  const number = wanted ?? freeNumberFinder(run.repo, before.logs)(record.log);
  const move = planMove(before.logs, record, number, (path) => isOfSite(textIn(before.tree, path)));
  moveCitations(editor, move);
  editor.notes.add(...symbolicLinkNotes(before.tree, record.path));
  for (const path of [record.path, ...move.companions]) {
    if (hasHeading(move, path))
      draft.edit(path, (text) => withOwnNumber(text, formatOf(path), move.number, [record.number ?? move.number]));
    draft.move(path, movedPath(move, path));
  }
  requireStillEncrypted(editor.run.repo, editor.draft.changes());
}
