import { unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { nearest, wordsOf } from '../base/text.js';
import { requireRecords } from '../check/checks.js';
import { notUnicodeIn, notUnicodeNote } from '../check/file-notes.js';
import { openSession, readWorkTree } from '../check/open.js';
import type { Session } from '../check/session.js';
import { Draft, type FileChange } from '../edit/draft.js';
import { Editor } from '../edit/editor.js';
import { wordFor } from '../edit/house-style.js';
import { refreshIndexes } from '../edit/indexes.js';
import { pickRecord } from '../edit/pick.js';
import type { StatusChoice } from '../edit/supersede.js';
import type { Workspace } from '../git/workspace.js';
import { configuredStatus } from '../log/catalogue.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { STATUSES, statusPhraseAt } from '../record/status/words.js';
import { inTurn, type Write } from '../repo/apply/turn.js';
import { openCheckout } from '../repo/checkout.js';
import { type EditOptions, printChanges } from './changes.js';
import type { ExitCode, Terminal } from './terminal.js';

// What the commands that edit records share.

/** A dry run writes nothing, so it waits for no one. */
export function takingTurns<Result>(
  terminal: Terminal,
  workspace: Workspace,
  dryRun: boolean | undefined,
  work: (write: Write) => Promise<Result>,
): Promise<Result> {
  if (dryRun) return work(() => {});
  return inTurn(workspace, { interrupt: terminal.interrupt, say: (note) => terminal.tell('note', note) }, work);
}

export async function openEditor(session: Session): Promise<Editor> {
  return new Editor(session, await readWorkTree(session), new Draft(openCheckout(session.workspace)));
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
  if (kind) return { kind, word: word === kind ? wordFor(log, kind) : word, isExact: word !== kind };
  const choices = [...STATUSES.slice(0, 5), ...configured];
  throw new UserError(
    `"${typed}" is not a status; the nearest one is "${nearest(typed, choices)}"`,
    `use one of ${choices.join(', ')}, or add yours under \`statuses\` in the config`,
  );
}

/** For the edited files that are no part of a log. Reading the logs has named the others. */
export function guessedEncodingNote({ before }: Editor, changes: readonly FileChange[]): string[] {
  const named = new Set(notUnicodeIn(before.logs));
  return notUnicodeNote(
    changes.flatMap(({ from, before }) => (from && before?.isGuessed && !named.has(from) ? from : [])),
  );
}

/**
 * Has `draftEdits` draft a command's edits, brings the index pages along, writes everything or nothing, and says what
 * changed. `draftEdits` gives an exit code to stop with that instead.
 */
export function runEdit(
  terminal: Terminal,
  options: EditOptions & { dirs?: readonly string[]; startsLog?: boolean },
  draftEdits: (editor: Editor) => Promise<ExitCode | undefined>,
): Promise<ExitCode> {
  const session = openSession(terminal.cwd, { dirs: options.dirs, onProgress: terminal.progress });
  return takingTurns(terminal, session.workspace, options.dryRun, async (write) => {
    const editor = await openEditor(session);
    if (!options.startsLog) requireRecords(session, editor.before.logs);
    const refusal = await draftEdits(editor);
    if (refusal) return refusal;
    const edited = new Set(editor.draft.changes().map(({ to }) => to));
    await refreshIndexes(editor, ({ path }) => edited.has(path));
    const changes = editor.draft.changes();
    await terminal.checkpoint();
    write(changes);
    printChanges(
      terminal,
      changes,
      unique([...editor.notes, ...session.notes, ...guessedEncodingNote(editor, changes)]),
      options,
    );
    return 0;
  });
}
