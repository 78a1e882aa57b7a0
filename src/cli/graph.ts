import { toListing } from '../check/listing.js';
import { readLogs } from '../check/open.js';
import { type GraphFormat, renderGraph } from '../report/graph.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function graphCommand(
  terminal: Terminal,
  dirs: string[],
  { format, all = false }: { format: GraphFormat; all?: boolean },
): Promise<ExitCode> {
  const logs = await readLogs(terminal.cwd, { dirs, onProgress: terminal.progress }, (note) =>
    terminal.tell('note', note),
  );
  terminal.print(renderGraph(toListing(logs), format, all, terminal.paint));
  return 0;
}
