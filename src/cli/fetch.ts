import { isatty } from 'node:tty';
import { toJson } from '../base/escape.js';
import { listed } from '../base/prose.js';
import { action, remedy } from '../base/remedy.js';
import { isRetired } from '../languages/status.js';
import { type FetchedChange, type FetchedLog, fetchedText } from '../report/fetched.js';
import type { Handler } from './terminal.js';

const removesOrRetires = ({ kind, status }: FetchedChange): boolean =>
  kind === 'removed' || (kind === 'status' && isRetired(status));

export const fetchCommand: Handler = async (terminal, names, { format }) => {
  const session = terminal.open({ ignoresExtends: true });
  const percentByLog = new Map<string, number>();
  const progress = (name: string, percent: number): void => {
    percentByLog.set(name, percent);
    terminal.showStatus(
      `fetching ${listed(
        Array.from(percentByLog, ([one, done]) => `${one} ${done}%`),
        3,
      )}`,
    );
  };
  const done = (result: FetchedLog): void => {
    percentByLog.delete(result.name);
    if (format === 'text') terminal.print(fetchedText(result, terminal.paint));
  };
  const logs = await session.external.fetch({ names, mayPrompt: isatty(0), progress, done });
  const ok = logs.every((log) => log.ok);
  if (format === 'json') terminal.print(toJson({ ok, logs }));
  else if (!logs.length) terminal.print('Nothing to fetch: the config has no external log with a `url`\n');
  for (const note of session.notes.all) terminal.say(note);
  if (logs.some(({ changes }) => changes.some(removesOrRetires)))
    terminal.say(remedy`${action('verify', '--drift')} lists what still cites a record that is retired or gone`);
  return ok ? 0 : 1;
};
