import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf, UserError } from '../base/errors.js';
import { retryWhileBusy } from '../repo/busy-files.js';
import { DEFAULT_COMMAND, type OperatorCommand, type Settings } from '../repo/config/settings.js';
import { writeAtomically } from '../repo/on-disk.js';
import { stateFolder } from '../repo/state-folder.js';
import type { Repository } from '../repo/workspace.js';

/** The content of a trust file. Such files exist on users' machines, so later releases must still read this shape. */
interface TrustRecord {
  version: 1;
  clone: string;
  answer: 'trusted' | 'denied';
  before: readonly OperatorCommand[];
  after: readonly OperatorCommand[];
}

type Trust = { state: 'unanswered' | 'trusted' | 'denied' } | { state: 'changed'; difference: string[] };

/**
 * Locates the trust file of this clone. The file is outside the repository, so that a cloned or copied repository
 * cannot bring its own consent.
 */
function trustFileOf({ commonDir, env }: Repository): { clone: string; file: string } {
  const clone = realpathSync(commonDir);
  return { clone, file: join(stateFolder(env), 'trust', `${createHash('sha256').update(clone).digest('hex')}.json`) };
}

/** Describes each command in one line, with every setting that the consent covers. `readTrust` compares these lines. */
export function describeCommands(commands: Pick<TrustRecord, 'before' | 'after'>): string[] {
  return (['before', 'after'] as const).flatMap((phase) =>
    commands[phase].map(({ run, on, timeoutSeconds, gitEnv }) => {
      const extras = [
        on.join() !== DEFAULT_COMMAND.on.join() && `on ${on.join(', ') || 'nothing'}`,
        timeoutSeconds !== DEFAULT_COMMAND.timeoutSeconds && `timeout ${timeoutSeconds} s`,
        gitEnv && "with git's variables",
      ].filter(Boolean);
      return `${phase}${extras.length ? ` (${extras.join('; ')})` : ''}: ${run}`;
    }),
  );
}

export function readTrust(repository: Repository, { hooks }: Settings): Trust {
  const { clone, file } = trustFileOf(repository);
  let trusted: string[];
  try {
    const record: TrustRecord = JSON.parse(readFileSync(file, 'utf8'));
    if (record.clone !== clone || record.version !== 1) return { state: 'unanswered' };
    if (record.answer !== 'trusted') return { state: 'denied' };
    trusted = describeCommands(record);
  } catch {
    return { state: 'unanswered' };
  }
  const current = describeCommands(hooks);
  if (JSON.stringify(trusted) === JSON.stringify(current)) return { state: 'trusted' };
  const difference = [
    ...trusted.filter((line) => !current.includes(line)).map((line) => `- ${line}`),
    ...current.filter((line) => !trusted.includes(line)).map((line) => `+ ${line}`),
  ];
  if (!difference.length) difference.push('the same commands, but reordered or repeated a different number of times');
  return { state: 'changed', difference };
}

export function writeTrust(repository: Repository, { hooks }: Settings, answer: TrustRecord['answer']): void {
  const { clone, file } = trustFileOf(repository);
  const record: TrustRecord = { version: 1, clone, answer, before: hooks.before, after: hooks.after };
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    retryWhileBusy(() => writeAtomically(file, `${JSON.stringify(record, null, 2)}\n`, 0o600));
  } catch (error) {
    throw new UserError(`cannot write ${file}: ${causeOf(error)}`);
  }
}
