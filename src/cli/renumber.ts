import { UserError } from '../base/errors.js';
import { freeNumberFinder } from '../check/free-number.js';
import { renumber } from '../edit/renumber.js';
import type { EditOptions } from './changes.js';
import { pick, runEdit } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function renumberCommand(
  terminal: Terminal,
  [id = '', typed]: string[],
  options: EditOptions,
): Promise<ExitCode> {
  const digits = typed === undefined ? undefined : /^(?:adr[- ]?)?(\d{1,7})$/i.exec(typed)?.[1];
  if (typed !== undefined && !digits)
    throw new UserError(`${typed} is not a number`, 'leave it out to take the next free one');
  return runEdit(terminal, options, async (editor) => {
    const record = pick(editor, terminal, id);
    await renumber(
      editor,
      record,
      digits ? Number(digits) : freeNumberFinder(editor.session.workspace, editor.before.logs)(record.log),
    );
    return undefined;
  });
}
