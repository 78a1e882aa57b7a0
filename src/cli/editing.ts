import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { nearest, wordsOf } from '../base/text.js';
import { requireRecords } from '../check/checks.js';
import { openSession, readWorkTree } from '../check/open.js';
import { applyChanges } from '../edit/apply.js';
import { Editor } from '../edit/editor.js';
import { wordFor } from '../edit/house-style.js';
import { refreshIndexes } from '../edit/indexes.js';
import { pickRecord } from '../edit/pick.js';
import type { StatusChoice } from '../edit/supersede.js';
import { configuredStatus } from '../log/catalogue.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { STATUSES, statusPhraseAt } from '../record/status/words.js';
import { type EditOptions, printChanges } from './changes.js';
import type { Terminal } from './terminal.js';

// What the commands that edit records share.

export async function openEditor(
  terminal: Terminal,
  dirs: readonly string[] = [],
  needsRecords = true,
): Promise<Editor> {
  const session = openSession(terminal.cwd, { dirs, onProgress: terminal.progress });
  const workTree = await readWorkTree(session);
  if (needsRecords) requireRecords(session, workTree.logs);
  return new Editor(session, workTree);
}

export function pick({ before, session }: Editor, { cwd }: Terminal, typed: string): DecisionRecord {
  return pickRecord(before.logs, typed, session.workspace.root, cwd);
}

/** A status as someone typed it: one of the five, a known synonym, or a word from the `statuses` setting. */
export function chooseStatus({ session }: Editor, typed: string, log: DecisionLog | undefined): StatusChoice {
  const words = wordsOf(typed);
  const word = words.join(' ');
  const known = statusPhraseAt(words);
  const configured = Object.keys(session.settings.statuses);
  const kind = configured.some((phrase) => wordsOf(phrase).join(' ') === word)
    ? configuredStatus(word, session.settings.statuses)
    : known?.length === words.length
      ? known.kind
      : undefined;
  if (kind) return { kind, word: word === kind ? wordFor(log, kind) : word };
  const choices = [...STATUSES.slice(0, 5), ...configured];
  throw new UserError(
    `"${typed}" is not a status; the nearest one is "${nearest(typed, choices)}"`,
    `use one of ${choices.join(', ')}, or add yours under \`statuses\` in the config`,
  );
}

/** Brings the index pages along, writes everything or nothing, and says what changed. */
export async function finishEditing(terminal: Terminal, editor: Editor, options: EditOptions): Promise<0> {
  const edited = new Set(editor.draft.changes().map(({ to }) => to));
  await refreshIndexes(editor, ({ path }) => edited.has(path));
  const changes = editor.draft.changes();
  await terminal.checkpoint();
  if (!options.dryRun) applyChanges(editor.draft.root, changes);
  printChanges(terminal, changes, unique([...editor.notes, ...editor.session.notes]), options);
  return 0;
}
