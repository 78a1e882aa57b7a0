import { UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import type { Audit } from '../engine/check/audit.js';
import type { Editor } from '../engine/edit/editor.js';
import { fixFindings } from '../engine/edit/fix.js';
import { readIndexes, writeIndexes } from '../engine/edit/indexes.js';
import type { NewRequest } from '../engine/edit/new.js';
import { addRecord } from '../engine/edit/new.js';
import { renumber } from '../engine/edit/renumber.js';
import { runEdit } from '../engine/edit/run-edit.js';
import { changeStatus } from '../engine/edit/status.js';
import { supersedeRecord } from '../engine/edit/supersede.js';
import type { Run } from '../engine/run.js';
import { formatOf } from '../formats/registry.js';
import type { PreCreateResult } from '../report/report.js';
import { preCreateText } from '../report/text.js';
import type { EditOptions } from './print-edit.js';
import { changeLine, changesText, printEdit } from './print-edit.js';
import type { ExitCode, Terminal } from './terminal.js';

// The commands that edit records.

async function edit(
  terminal: Terminal,
  options: EditOptions,
  draftEdits: (editor: Editor) => Promise<void> | void,
  dirs: readonly string[] = [],
): Promise<ExitCode> {
  printEdit(terminal, await runEdit(terminal.open({ dirs }), options, draftEdits), options);
  return 0;
}

export async function newCommand(
  terminal: Terminal,
  [topic = '']: string[],
  options: EditOptions & Omit<NewRequest, 'topic'>,
): Promise<ExitCode> {
  let verdict: PreCreateResult | undefined;
  const outcome = await runEdit(terminal.open(), { ...options, startsLog: true }, async (editor) => {
    verdict = await addRecord(editor, { ...options, topic });
  });
  if (!verdict || verdict.proceed) printEdit(terminal, outcome, options);
  else
    terminal.print(
      options.format === 'json' ? toJson({ ok: false, ...verdict }) : preCreateText(verdict, terminal.paint),
    );
  return verdict?.proceed ? 0 : 1;
}

export function supersedeCommand(
  terminal: Terminal,
  [old = '']: string[],
  options: EditOptions & { by: string; partial?: boolean },
): Promise<ExitCode> {
  return edit(terminal, options, (editor) => supersedeRecord(editor, old, options.by, options.partial));
}

export function statusCommand(
  terminal: Terminal,
  [id = '', status = '']: string[],
  options: EditOptions,
): Promise<ExitCode> {
  return edit(terminal, options, (editor) => changeStatus(editor, id, status));
}

export async function renumberCommand(
  terminal: Terminal,
  [id = '', typed]: string[],
  options: EditOptions,
): Promise<ExitCode> {
  const digits = typed === undefined ? undefined : /^(?:adr[- ]?)?(\d{1,7})$/i.exec(typed)?.[1];
  if (typed !== undefined && !digits)
    throw new UserError(`${typed} is not a number`, 'leave it out to take the next free one');
  return edit(terminal, options, (editor) => renumber(editor, id, digits ? Number(digits) : undefined));
}

export async function indexCommand(
  terminal: Terminal,
  dirs: string[],
  options: EditOptions & { write?: boolean },
): Promise<ExitCode> {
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
}

/** The edits of `verify --fix`. Unless it `prints`, stdout is kept for a machine format, and they go into the notes. */
export async function runFix(
  terminal: Terminal,
  run: Run,
  base: string | undefined,
  dryRun: boolean,
  prints: boolean,
): Promise<Audit> {
  const { changes, notes, left } = await fixFindings(run, base, dryRun);
  run.notes.add(
    ...notes,
    ...(prints ? [] : changes.map((change) => `${dryRun ? 'would have ' : ''}${changeLine(change)}`)),
  );
  if (prints && changes.length) terminal.print(`${changesText(changes, dryRun, terminal.paint)}\n`);
  return left;
}
