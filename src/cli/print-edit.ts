import { printable, toJson } from '../base/escape.js';
import { terminated } from '../base/prose.js';
import { remedyText } from '../base/remedy.js';
import { unifiedDiff } from '../edit/diff.js';
import type { FileChange } from '../edit/file-change.js';
import type { EditOutcome } from '../engine/edit/editor.js';
import { labelled, type Paint } from '../report/colour.js';
import type { Terminal } from './terminal.js';

export interface EditOptions {
  format: 'text' | 'json';
  dryRun?: boolean;
}

function actionOf({ from, to }: FileChange): string {
  return from === undefined ? 'created' : to === undefined ? 'deleted' : from === to ? 'edited' : 'moved';
}

export function changeLine(change: FileChange): string {
  const action = actionOf(change);
  return `${action} ${action === 'moved' ? `${change.from} to ` : ''}${change.to ?? change.from}`;
}

export function changesText(changes: readonly FileChange[], asDiff: boolean, paint: Paint): string {
  const diffLine = (written: string): string => {
    const line = printable(written.replace(/\r$/, ''));
    if (/^(?:\+\+\+|---) /.test(line)) return paint('bold', line);
    return /^[+-]/.test(line) ? paint(line[0] === '+' ? 'green' : 'red', line) : line;
  };
  const lines = changes.flatMap((change) =>
    asDiff ? unifiedDiff(change).split('\n').map(diffLine) : printable(changeLine(change)),
  );
  return terminated(lines);
}

export function editJson({ changes, notes }: EditOutcome, { dryRun = false }: EditOptions, ok = true): object {
  const listed = changes.map((change) => ({
    action: actionOf(change),
    path: change.to ?? change.from,
    ...(actionOf(change) === 'moved' && { from: change.from }),
    diff: unifiedDiff(change),
  }));
  return { ok, dryRun, changes: listed, notes: notes.map((note) => remedyText(note)) };
}

/**
 * Prints what a command changed, or would change with `--dry-run`. If no file changed, it prints `instead`, or else
 * "Nothing to change".
 */
export function printEdit(
  terminal: Terminal,
  { changes, notes }: EditOutcome,
  options: EditOptions,
  { ok = true, instead = '' } = {},
): void {
  const { format, dryRun = false } = options;
  if (format === 'json') {
    terminal.print(toJson(editJson({ changes, notes }, options, ok)));
    return;
  }
  terminal.print(changesText(changes, dryRun, terminal.paint) || instead || 'Nothing to change\n');
  for (const note of notes) terminal.print(`${labelled('note', remedyText(note, terminal), terminal.paint)}\n`);
}
