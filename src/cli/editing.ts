import { UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import type { Audit } from '../engine/check/audit.js';
import { amendRecord } from '../engine/edit/amend.js';
import { type FixRequest, fixFindings } from '../engine/edit/fix.js';
import { readIndexes, writeIndexes } from '../engine/edit/indexes.js';
import { addRecord, type NewRequest } from '../engine/edit/new.js';
import { renumber } from '../engine/edit/renumber.js';
import { type Drafter, runEdit } from '../engine/edit/run-edit.js';
import { changeStatus } from '../engine/edit/status.js';
import { supersedeRecord } from '../engine/edit/supersede.js';
import type { Run } from '../engine/run.js';
import { formatOf } from '../formats/registry.js';
import type { PreCreateResult } from '../report/report.js';
import { refusalText } from '../report/text.js';
import { changeLine, changesText, type EditOptions, printEdit } from './print-edit.js';
import type { ExitCode, Handler, Terminal } from './terminal.js';
import { topicOf } from './topic.js';

// The commands that edit records.

async function edit(terminal: Terminal, options: EditOptions, drafter: Drafter, dirs?: string[]): Promise<ExitCode> {
  printEdit(terminal, await runEdit(terminal.open({ dirs }), options, drafter), options);
  return 0;
}

export const newCommand: Handler<EditOptions & Omit<NewRequest, 'topic'>> = async (terminal, words, options) => {
  const topic = topicOf(words, Boolean(options.supersedes ?? options.amends));
  let verdict: PreCreateResult | undefined;
  const outcome = await runEdit(terminal.open(), { ...options, startsLog: true }, async (editor) => {
    verdict = await addRecord(editor, { ...options, topic });
  });
  if (!verdict || verdict.proceed) printEdit(terminal, outcome, options);
  else if (options.format === 'json') terminal.print(toJson({ ok: false, ...verdict }));
  else terminal.print(refusalText(verdict, terminal.paint));
  return verdict?.proceed ? 0 : 1;
};

export const supersedeCommand: Handler<EditOptions & { by: string; partial?: boolean }> = (
  terminal,
  [old = ''],
  options,
) => edit(terminal, options, (editor) => supersedeRecord(editor, old, options.by, options.partial));

export const amendCommand: Handler<EditOptions & { by: string }> = (terminal, [old = ''], options) =>
  edit(terminal, options, (editor) => amendRecord(editor, old, options.by));

export const statusCommand: Handler<EditOptions> = (terminal, [id = '', status = ''], options) =>
  edit(terminal, options, (editor) => changeStatus(editor, id, status));

export const renumberCommand: Handler<EditOptions> = async (terminal, [id = '', typed], options) => {
  const digits = typed === undefined ? undefined : /^(?:adr[- ]?)?(\d{1,7})$/i.exec(typed)?.[1];
  if (typed !== undefined && !digits)
    throw new UserError(`${typed} is not a number`, 'leave it out to take the next free one');
  return edit(terminal, options, (editor) => renumber(editor, id, digits ? Number(digits) : undefined));
};

export const indexCommand: Handler<EditOptions & { write?: boolean }> = async (terminal, dirs, options) => {
  if (options.write || options.dryRun) return edit(terminal, options, writeIndexes, dirs);
  const run = terminal.open({ dirs });
  const indexes = await readIndexes(run);
  for (const note of run.notes.all) terminal.say(note);
  const titled = indexes.map(({ path, markdown }) => {
    const { write } = formatOf(path);
    return indexes.length > 1 ? `${write.heading(1, write.text(path))}\n\n${markdown}` : markdown;
  });
  terminal.print(options.format === 'json' ? toJson({ indexes }) : titled.join('\n'));
  return 0;
};

/** The edits of `verify --fix`. Where stdout is kept for a machine format, they go into the notes. */
export async function runFix(terminal: Terminal, run: Run, options: FixRequest & { format: string }): Promise<Audit> {
  const { changes, notes, left } = await fixFindings(run, options);
  run.notes.add(...notes);
  if (options.format !== 'text')
    run.notes.add(...changes.map((change) => `${options.dryRun ? 'would have ' : ''}${changeLine(change)}`));
  else if (changes.length) terminal.print(`${changesText(changes, options.dryRun ?? false, terminal.paint)}\n`);
  return left;
}
