import { toJson } from '../base/text.js';
import { openSession, readWorkTree } from '../check/open.js';
import { validateTopic } from '../check/pre-create.js';
import { preCreateText } from '../report/text.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function preCreateCommand(
  terminal: Terminal,
  [topic = '']: string[],
  { format, category }: { format: string; category?: string },
): Promise<ExitCode> {
  const session = openSession(terminal.cwd, { onProgress: terminal.progress });
  const { logs } = await readWorkTree(session);
  const result = validateTopic({ topic, category }, logs.records, session.settings);
  terminal.print(
    format === 'json'
      ? toJson(result)
      : `${preCreateText(result, terminal.paint)}${result.proceed ? 'The topic passes\n' : ''}`,
  );
  return result.proceed ? 0 : 1;
}
