import { toJson } from '../base/text.js';
import { toListing } from '../check/listing.js';
import { readLogs } from '../check/open.js';
import { idOf } from '../log/ids.js';
import { listingText } from '../report/table.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function listCommand(
  terminal: Terminal,
  dirs: string[],
  { format, active }: { format: string; active?: boolean },
): Promise<ExitCode> {
  const logs = await readLogs(terminal.cwd, { dirs, onProgress: terminal.progress }, (note) =>
    terminal.tell('note', note),
  );
  const listing = toListing(logs, active);
  const ids = new Map(logs.records.map((record) => [record.path, idOf(record)]));
  const rootOf = (path: string): string => logs.byPath.get(path)?.log.root ?? '';
  terminal.print(format === 'json' ? toJson(listing) : listingText(listing, ids, rootOf, terminal.paint));
  return 0;
}
