import { UserError } from '../base/errors.js';
import { findPair, supersede } from '../edit/supersede.js';
import { argumentFor, idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { isProven } from '../log/supersessions.js';
import type { EditOptions } from './changes.js';
import { pick, runEdit } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

interface SupersedeOptions extends EditOptions {
  by: string;
  partial?: boolean;
}

function wouldLoop({ supersessions }: LogSet, older: DecisionRecord, newer: DecisionRecord): boolean {
  const replaced = new Set([older]);
  const whole = supersessions.filter((pair) => isProven(pair) && pair.state === 'effective');
  for (const record of replaced) for (const pair of whole) if (pair.newer === record) replaced.add(pair.older);
  return replaced.has(newer);
}

export async function supersedeCommand(
  terminal: Terminal,
  [old = '']: string[],
  options: SupersedeOptions,
): Promise<ExitCode> {
  return runEdit(terminal, options, async (editor) => {
    const { logs } = editor.before;
    const { partial = false } = options;
    const [older, newer] = [pick(editor, terminal, old), pick(editor, terminal, options.by)];
    const accept = `\`adr-guard status ${argumentFor(newer, logs)} accepted\``;
    if (older === newer) throw new UserError(`${idOf(older)} cannot supersede itself`);
    if (!partial && wouldLoop(logs, older, newer))
      throw new UserError(
        `${idOf(older)} already supersedes ${idOf(newer)}, so this would make a loop`,
        'the old record comes first, and the new one after --by',
      );
    if (newer.status === 'rejected')
      throw new UserError(
        `${idOf(newer)} is rejected, so it supersedes nothing`,
        `run ${accept} first if it is in force`,
      );
    if (partial && older.status === 'superseded' && findPair(logs, older, newer)?.partial === false) {
      throw new UserError(
        `${idOf(older)} is marked as wholly superseded`,
        `run \`adr-guard status ${argumentFor(older, logs)} accepted\` first`,
      );
    }
    supersede(editor, logs, older, newer, partial);
    if (newer.status === 'proposed')
      editor.notes.push(`${idOf(newer)} is still proposed; run ${accept} once it is decided`);
    return undefined;
  });
}
