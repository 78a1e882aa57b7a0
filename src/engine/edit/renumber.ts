import { addTo, groupBy, unique } from '../../base/collections.js';
import { listed } from '../../base/prose.js';
import { applySplices, liesInAny, type Splice } from '../../base/spans.js';
import { followMove } from '../../edit/renumber/citations.js';
import { withDraftNumbered } from '../../edit/renumber/draft.js';
import { hasHeading, movedPath, planMove, type RenumberingPlan } from '../../edit/renumber/move.js';
import { withOwnNumber } from '../../edit/renumber/own-number.js';
import type { Format } from '../../formats/format.js';
import { formatOf } from '../../formats/registry.js';
import { NormalizedSource } from '../../formats/source.js';
import { hasNumberPlaceholder } from '../../languages/record-name.js';
import { idOf, recordsWithNumber } from '../../log/ids.js';
import type { DecisionRecord } from '../../log/model.js';
import { type Resolved, resolvedIn } from '../../log/references/citing-file.js';
import type { LeftAlone } from '../../log/references/left-alone.js';
import { type Tree, textIn } from '../../repo/tree.js';
import { GENERATED } from '../../site/generated.js';
import { freeNumberFinder } from '../free-number.js';
import { citingFile, referencesTo } from '../read/references.js';
import { sideFinder } from './citation-sides.js';
import type { Editor } from './editor.js';
import { requireStillEncrypted } from './secrets.js';

/** Notes about symbolic links to the record, which are never edited. A link is detected by having identical content. */
function symbolicLinkNotes(tree: Tree, path: string): string[] {
  const own = tree.file(path);
  return [...tree.list().opaque].flatMap((link) => {
    const content = tree.file(link);
    const leadsToIt = Buffer.isBuffer(own) && Buffer.isBuffer(content) && own.equals(content);
    return leadsToIt ? `${link} is a symbolic link to ${path}; point it at the new name by hand` : [];
  });
}

const WHY_LEFT: Record<LeftAlone, string> = {
  generated: 'the file is generated or copied; change its source, or build it again',
  data: 'the file is data, which may be the output of a program',
  'a patch': 'the file is a patch, which may no longer apply if it changes',
  'a migration': 'the file is a migration, which may have run already',
  history: 'the file is history, which describes the past',
};

function moveCitations({ run, before, draft, notes }: Editor, move: RenumberingPlan): void {
  const { logs, record, companions } = move;
  const sideAt = sideFinder(run.repo, move);
  const moving = new Set([record.path, ...companions]);
  const concerns = ({ records, path = '' }: Resolved): boolean => records.includes(record) || moving.has(path);
  /** The places that are not edited, grouped by the note that explains why. */
  const left = new Map<string, string[]>();
  const editsAmong = (references: readonly Resolved[]): Splice[] => {
    const outcomes = references.map((found) => ({ ...found, edits: followMove(move, found, sideAt) }));
    // An id may be part of a file name. If that name is edited, the id needs no note of its own.
    const isEdited = liesInAny(
      outcomes.flatMap(({ edits, reference }) => (typeof edits === 'string' ? [] : reference)),
    );
    return outcomes.flatMap(({ file: { path, source, leftAlone }, reference, edits }) => {
      const why = leftAlone
        ? WHY_LEFT[leftAlone]
        : draft.presenceOf(path) === 'sparse' && 'the file is outside this sparse checkout';
      if (typeof edits !== 'string' && !(why && edits.length)) return edits;
      if (typeof edits === 'string' && reference.linkedTo === undefined && isEdited(reference)) return [];
      const words =
        typeof edits === 'string' && leftAlone !== 'generated' ? edits : `still cites ${idOf(record)}: ${why}`;
      addTo(left, words, `${path}:${source.locate(reference.start).line}`);
      return [];
    });
  };

  for (const [file, references] of groupBy(
    referencesTo(run, before, [record], { isWanted: concerns }),
    ({ file }) => file,
  )) {
    const splices = editsAmong(references);
    if (!splices.length) continue;
    // The scan used git's copy, whose line endings may differ from the file on disk. If so, scan the disk's text again.
    const onDisk = draft.text(file.path);
    const isSame = new NormalizedSource(onDisk).text === file.source.text;
    const edits = isSame
      ? splices
      : editsAmong(resolvedIn(logs, citingFile(run, logs, file.path, onDisk)).filter(concerns));
    draft.edit(file.path, () => applySplices(onDisk, edits));
  }
  for (const [words, places] of left) {
    // Give one note per top-level folder of generated files: a built site has many pages, and
    // one rebuild fixes them all.
    const groups = words.endsWith(WHY_LEFT.generated)
      ? groupBy(places, (place) => place.split('/')[0])
      : groupBy(places, String);
    for (const group of groups.values())
      notes.add(`${listed(unique(group))} ${unique(group).length > 1 ? words.replace('cites', 'cite') : words}`);
  }
}

/** True if the file is part of a site that adr-guard built. Each such text file starts with a marker. */
const isBuiltSiteFile = (text: string): boolean => text.slice(0, 200).includes(GENERATED);

function withNumber(text: string, format: Format, move: RenumberingPlan): string {
  const { number, facts, name, log } = move.record;
  const stale = number ?? facts.headingId?.number ?? move.number;
  const numbered = withOwnNumber(text, format, move.number, [stale], log);
  return hasNumberPlaceholder(name) ? withDraftNumbered(numbered, format, move) : numbered;
}

/** If a draft has a placeholder in its file name and an unused number in its heading, returns that number. */
function keptNumber({ name, number, log }: DecisionRecord): number | undefined {
  return hasNumberPlaceholder(name) && number !== null && recordsWithNumber(log, number).length === 1
    ? number
    : undefined;
}

/**
 * Gives a record the number `wanted`, or else a free one. Updates its file name, heading, translations and citations.
 */
export function renumber(editor: Editor, id: string, wanted?: number): void {
  const { run, before, draft } = editor;
  const record = editor.pick(id);
  const number = wanted ?? keptNumber(record) ?? freeNumberFinder(run.repo, before.logs)(record.log);
  const move = planMove(before.logs, record, number, (path) => isBuiltSiteFile(textIn(before.tree, path)));
  moveCitations(editor, move);
  editor.notes.add(...symbolicLinkNotes(before.tree, record.path));
  for (const path of [record.path, ...move.companions]) {
    if (hasHeading(move, path)) draft.edit(path, (text) => withNumber(text, formatOf(path), move));
    draft.move(path, movedPath(move, path));
  }
  requireStillEncrypted(editor.run.repo, editor.draft.changes());
}
