import { UserError } from '../../base/errors.js';
import type { Side } from '../../edit/relation/side.js';
import { withRelation } from '../../edit/relation/write-relation.js';
import { recordLanguage } from '../../edit/style/language.js';
import { formatOf } from '../../formats/registry.js';
import { idOf } from '../../log/ids.js';
import type { LogSet } from '../../log/model.js';
import { crossingsIn } from '../read/crossings.js';
import type { Editor } from './editor.js';

/** Writes into our record that it supersedes or amends an external one, which stays as it is. */
export function makeException(editor: Editor, logs: LogSet, { record, other, direction, partial }: Side): void {
  const kind = direction === 'amends' ? 'amends' : 'supersedes';
  const isStated = (text: string): boolean =>
    crossingsIn(logs, record, text).some((pair) => pair.kind === kind && pair.older === other && pair.certain);
  const change = (text: string): string => {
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
  editor.notes.add(
    `${idOf(record)} is this repository's exception to ${idOf(other)}, which stays as it is for all others`,
  );
}
