import { toJson } from '../base/escape.js';
import { toListing } from '../engine/ask/listing.js';
import { judgeTopic } from '../engine/ask/pre-create.js';
import { readLogs } from '../engine/read/versions.js';
import { idOf } from '../log/ids.js';
import type { LogSet } from '../log/model.js';
import type { GraphFormat } from '../report/graph.js';
import { renderGraph } from '../report/graph.js';
import { listingText } from '../report/table.js';
import { preCreateText } from '../report/text.js';
import type { ExitCode, Terminal } from './terminal.js';

// The commands that only read.

async function logsIn(terminal: Terminal, dirs: readonly string[]): Promise<LogSet> {
  const run = terminal.open({ dirs });
  const logs = await readLogs(run);
  for (const note of run.notes.all) terminal.say(note);
  return logs;
}

export async function listCommand(
  terminal: Terminal,
  dirs: string[],
  { format, active }: { format: string; active?: boolean },
): Promise<ExitCode> {
  const logs = await logsIn(terminal, dirs);
  const listing = toListing(logs, active);
  const ids = new Map(logs.records.map((record) => [record.path, idOf(record)]));
  const rootOf = (path: string): string => logs.byPath.get(path)?.log.root ?? '';
  terminal.print(format === 'json' ? toJson(listing) : listingText(listing, ids, rootOf, terminal.paint));
  return 0;
}

export async function graphCommand(
  terminal: Terminal,
  dirs: string[],
  { format, all = false }: { format: GraphFormat; all?: boolean },
): Promise<ExitCode> {
  terminal.print(renderGraph(toListing(await logsIn(terminal, dirs)), format, all, terminal.paint));
  return 0;
}

export async function preCreateCommand(
  terminal: Terminal,
  [topic = '']: string[],
  { format, category }: { format: string; category?: string },
): Promise<ExitCode> {
  const result = await judgeTopic(terminal.open(), { topic, category });
  terminal.print(
    format === 'json'
      ? toJson(result)
      : `${preCreateText(result, terminal.paint)}${result.proceed ? 'The topic passes\n' : ''}`,
  );
  return result.proceed ? 0 : 1;
}
