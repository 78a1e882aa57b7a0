import { UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import type { EditOutcome } from '../engine/edit/editor.js';
import type { FixRequest } from '../engine/edit/fix.js';
import type { NewRequest } from '../engine/edit/new.js';
import type { Session } from '../engine/session.js';
import { formatOf } from '../formats/registry.js';
import { NEW_NUMBER_ARGUMENT } from '../languages/en/command-line-words.js';
import type { Conclusion } from '../report/report.js';
import { refusalText } from '../report/text.js';
import { templateInEnvironment } from './env-template.js';
import { openInEditor } from './open-editor.js';
import { changeLine, changesText, type EditOptions, printEdit } from './print-edit.js';
import type { ExitCode, Handler, Terminal } from './terminal.js';
import { topicOf } from './topic.js';

// The commands that edit records.

async function edit(
  terminal: Terminal,
  options: EditOptions,
  make: (edits: Session['edit']) => Promise<EditOutcome>,
  dirs?: string[],
): Promise<ExitCode> {
  printEdit(terminal, await make(terminal.open({ dirs }).edit), options);
  return 0;
}

type NewOptions = EditOptions & Omit<NewRequest, 'topic' | 'template'> & { edit?: boolean };

export const newCommand: Handler<NewOptions> = async (terminal, words, options) => {
  const topic = topicOf(words, Boolean(options.supersedes ?? options.amends));
  const session = terminal.open();
  const request = { ...options, topic, template: templateInEnvironment(terminal) };
  const outcome = await session.edit.add({ ...options, startsLog: true }, request);
  const { verdict, path } = outcome.result;
  if (verdict.proceed) printEdit(terminal, outcome, options);
  else if (options.format === 'json') terminal.print(toJson({ ok: false, ...verdict }));
  else terminal.print(refusalText(verdict, terminal.paint));
  // The edit lock is already released here, so other edits do not have to wait for the editor to close.
  if (path && options.edit && !options.dryRun)
    await openInEditor(terminal, session.repo.root, path, options.format === 'json');
  return verdict.proceed ? 0 : 1;
};

export const supersedeCommand: Handler<EditOptions & { by: string; partial?: boolean }> = (
  terminal,
  [old = ''],
  options,
) => edit(terminal, options, ({ supersede }) => supersede(options, old, options.by, options.partial));

export const amendCommand: Handler<EditOptions & { by: string }> = (terminal, [old = ''], options) =>
  edit(terminal, options, ({ amend }) => amend(options, old, options.by));

export const statusCommand: Handler<EditOptions & { reason?: string }> = (terminal, [id = '', status = ''], options) =>
  edit(terminal, options, (edits) => edits.status(options, id, status, options.reason));

export const renumberCommand: Handler<EditOptions> = async (terminal, [id = '', typed], options) => {
  const digits = typed === undefined ? undefined : NEW_NUMBER_ARGUMENT.exec(typed)?.[1];
  if (typed !== undefined && !digits)
    throw new UserError(`${typed} is not a number`, 'give a number, or leave it out to use the next free one');
  return edit(terminal, options, ({ renumber }) => renumber(options, id, digits ? Number(digits) : undefined));
};

export const indexCommand: Handler<EditOptions & { write?: boolean }> = async (terminal, dirs, options) => {
  if (options.write || options.dryRun) return edit(terminal, options, ({ index }) => index(options), dirs);
  const session = terminal.open({ dirs });
  const indexes = await session.edit.readIndexes();
  for (const note of session.notes.all) terminal.say(note);
  const titled = indexes.map(({ path, markdown }) => {
    const { write } = formatOf(path);
    return indexes.length > 1 ? `${write.heading(1, write.text(path))}\n\n${markdown}` : markdown;
  });
  terminal.print(options.format === 'json' ? toJson({ indexes }) : titled.join('\n'));
  return 0;
};

/**
 * Applies the fixes of `verify --fix`, and prints the changes. With any format but text, the changes are listed in the
 * notes, so that stdout stays machine-readable.
 */
export async function runFix(
  terminal: Terminal,
  session: Session,
  options: FixRequest & { format: string },
): Promise<Conclusion['remaining']> {
  const { changes, notes, remaining } = await session.edit.fixFindings(options);
  session.notes.add(...notes);
  if (options.format !== 'text')
    session.notes.add(...changes.map((change) => `${options.dryRun ? 'would have ' : ''}${changeLine(change)}`));
  else if (changes.length) terminal.print(`${changesText(changes, options.dryRun ?? false, terminal.paint)}\n`);
  return remaining;
}
