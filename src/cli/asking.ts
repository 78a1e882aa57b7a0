import { UserError } from '../base/errors.js';
import { toJson } from '../base/escape.js';
import { governing } from '../engine/ask/governing.js';
import { toListing } from '../engine/ask/listing.js';
import { judgeTopic } from '../engine/ask/pre-create.js';
import { readLogs } from '../engine/read/versions.js';
import { idOf } from '../log/ids.js';
import type { LogSet } from '../log/model.js';
import { type GraphFormat, renderGraph } from '../report/graph.js';
import { governedText, listingText } from '../report/table.js';
import { preCreateText } from '../report/text.js';
import type { Handler, Terminal } from './terminal.js';

// The commands that only read.

async function logsIn(terminal: Terminal, dirs: readonly string[]): Promise<LogSet> {
  const run = terminal.open({ dirs });
  const logs = await readLogs(run);
  for (const note of run.notes.all) terminal.say(note);
  return logs;
}

export const listCommand: Handler<{ active?: boolean }> = async (terminal, dirs, { format, active }) => {
  const logs = await logsIn(terminal, dirs);
  const listing = toListing(logs, active);
  const ids = new Map(logs.records.map((record) => [record.path, idOf(record)]));
  const rootOf = (path: string): string => logs.byPath.get(path)?.log.root ?? '';
  terminal.print(format === 'json' ? toJson(listing) : listingText(listing, ids, rootOf, terminal.paint));
  return 0;
};

export const graphCommand: Handler<{ format: GraphFormat; all?: boolean }> = async (
  terminal,
  dirs,
  { format, all },
) => {
  terminal.print(renderGraph(toListing(await logsIn(terminal, dirs)), format, all ?? false, terminal.paint));
  return 0;
};

export const preCreateCommand: Handler<{ category?: string }> = async (terminal, [topic = ''], options) => {
  const result = await judgeTopic(terminal.open(), { topic, category: options.category });
  const text = preCreateText(result, terminal.paint) + (result.proceed ? 'The topic passes\n' : '');
  terminal.print(options.format === 'json' ? toJson(result) : text);
  return result.proceed ? 0 : 1;
};

export const forCommand: Handler<{ staged?: boolean }> = async (terminal, paths, { format, staged = false }) => {
  if (!paths.length && !staged) throw new UserError('name a file, or give --staged');
  const run = terminal.open();
  const files = await governing(run, paths, staged);
  for (const note of run.notes.all) terminal.say(note);
  terminal.print(format === 'json' ? toJson({ files }) : governedText(files, terminal.paint));
  return 0;
};
