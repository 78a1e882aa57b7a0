import { only } from '../base/collections.js';
import { setStatus, supersede } from '../edit/supersede.js';
import { argumentFor, idOf } from '../log/ids.js';
import { isProven } from '../log/supersessions.js';
import { isRetired } from '../record/status/words.js';
import type { EditOptions } from './changes.js';
import { chooseStatus, pick, runEdit } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function statusCommand(
  terminal: Terminal,
  [id = '', typed = '']: string[],
  options: EditOptions,
): Promise<ExitCode> {
  return runEdit(terminal, options, async (editor) => {
    const { logs } = editor.before;
    const record = pick(editor, terminal, id);
    const status = chooseStatus(editor, typed, record.log);
    const proven = logs.supersessions.filter(isProven);
    const successors = proven
      .filter(({ older, state }) => older === record && state === 'effective')
      .map(({ newer }) => newer);
    const successor = only(successors);
    // The folder that a record is in may be all that gives its status.
    const isSetByFolder = !record.statement && record.status === status.kind && !status.isExact;
    if (status.kind === 'superseded' && successor) supersede(editor, logs, record, successor, false);
    else if (!isSetByFolder) setStatus(editor, record, status);
    if (status.kind === 'superseded' && !successor && !record.facts.namesSuccessor) {
      editor.notes.push(`name its successor with \`adr-guard supersede ${argumentFor(record, logs)} --by <id>\``);
    }

    // Accepting a proposal puts its claims into effect.
    const claimed =
      status.kind === 'accepted'
        ? proven.filter(({ newer, older }) => newer === record && !isRetired(older.status))
        : [];
    for (const { older } of claimed) supersede(editor, logs, older, record, false);
    const edited = await editor.logs();
    for (const { newer, older, partial, state, claims } of isRetired(status.kind) ? [] : edited.supersessions) {
      if (older.path === record.path && !partial && state === 'effective')
        editor.notes.push(
          `the log still says that ${idOf(newer)} supersedes ${idOf(record)}, in ${claims.map(({ author, claim }) => `${author.path}:${claim.line}`).join(' and ')}; take that out if it no longer holds`,
        );
    }
    return undefined;
  });
}
