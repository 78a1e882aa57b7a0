import { unique } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { listed } from '../../base/prose.js';
import type { RelationSide } from '../../edit/relation/side.js';
import { withRelation } from '../../edit/relation/write-relation.js';
import { setStatus } from '../../edit/status/set-status.js';
import { recordLanguage } from '../../edit/style/language.js';
import { formatOf } from '../../formats/registry.js';
import { idOf } from '../../log/ids.js';
import type { LogSet } from '../../log/model.js';
import { soleExternal } from '../../log/references/external.js';
import { resolveReference } from '../../log/references/resolve.js';
import { checkedReferencesIn } from '../../rules/citations.js';
import { citingPaths, outsidePaths, readOutside } from '../drift/outside-files.js';
import { crossingsIn } from '../read/crossings.js';
import type { Editor } from './editor.js';

const MOST_PLACES = 12;

/** Writes a relation with an external record into our record. The external record is not changed. */
export function writeExternalRelation(
  editor: Editor,
  logs: LogSet,
  { record, other, direction, partial }: RelationSide,
): void {
  const kind = direction === 'amends' ? 'amends' : 'supersedes';
  const isOlder = direction === 'superseded by';
  const isStated = (text: string): boolean =>
    crossingsIn(logs, record, text).some(
      (pair) => pair.kind === kind && (isOlder ? pair.newer : pair.older) === other && pair.certain,
    );
  const retire = (text: string): string => {
    const successor = isStated(text) ? undefined : other;
    return setStatus(editor.style(), record, { kind: 'superseded', word: 'superseded', successor }).change(text);
  };
  const change = (written: string): string => {
    const text = isOlder && !partial ? retire(written) : written;
    if (isStated(text)) return text;
    const keys = editor.style().habits.get(record.log.root)?.keys;
    const relation = { direction, partial, language: recordLanguage(record), reference: () => idOf(other), keys };
    const edited = withRelation(text, formatOf(record.path), { ...relation, number: undefined });
    if (isStated(edited)) return edited;
    throw new UserError(
      'it has no place where the relation would be read',
      `add "${direction} ${idOf(other)}" by hand`,
    );
  };
  editor.apply({ record, change });
}

/** Makes our record supersede or amend an external one, for this repository only. */
export function makeException(editor: Editor, logs: LogSet, side: RelationSide): void {
  const { record, other } = side;
  writeExternalRelation(editor, logs, side);
  editor.notes.add(
    `${idOf(record)} is this repository's exception to ${idOf(other)}, which stays as it is for other repositories`,
  );
}

/** When the first record of our own is added, warns that a bare id no longer means the external log. */
export function noteBareCitations({ run, before, notes }: Editor): void {
  const { tree, logs } = before;
  const sole = logs.records.length ? undefined : soleExternal(logs);
  if (!sole) return;
  const files = readOutside(run, tree, logs, outsidePaths(run, logs, citingPaths(run, before, [])));
  // Pretend that there is a second external log, so that only references which name their log still resolve to it.
  const withoutSole = { ...logs, externals: [...logs.externals, { ...sole, name: ' ' }] };
  const places = files.flatMap((file) =>
    checkedReferencesIn(logs, file)
      .filter(
        ({ external, reference }) =>
          external && !reference.series && !resolveReference(withoutSole, file.path, reference).external,
      )
      .map(({ reference }) => `${file.path}:${file.source.locate(reference.start).line}`),
  );
  const where = places.length ? `, as is needed in ${listed(unique(places), MOST_PLACES)}` : '';
  notes.add(
    `this starts a log of your own, so an id without a prefix now means your own record; put "${sole.name}:" in front of each id of the external log${where}`,
  );
}
