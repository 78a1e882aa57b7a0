import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '../../base/errors.js';
import { toJson } from '../../base/escape.js';
import { isWithin } from '../../base/paths.js';
import { brief } from '../../engine/ask/brief.js';
import { branchChanges } from '../../engine/ask/changes.js';
import { governing } from '../../engine/ask/governing.js';
import { familyListing, toListing } from '../../engine/ask/listing.js';
import { judgeTopic } from '../../engine/ask/pre-create.js';
import { search } from '../../engine/ask/search.js';
import { show } from '../../engine/ask/show.js';
import { readRevision, type VerifyScope } from '../../engine/check/targets.js';
import { readLogs } from '../../engine/read/versions.js';
import type { Run } from '../../engine/run.js';
import type { Status } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import { pickRecord } from '../../log/pick.js';
import { type GraphFormat, renderGraph } from '../../report/graph.js';
import { governedText, listingText } from '../../report/table.js';
import { preCreateText } from '../../report/text.js';
import type { ExitCode, Handler, Terminal } from '../terminal.js';
import { topicOf } from '../topic.js';
import { fitBrief } from './brief.js';
import { changesMarkdown, changesText } from './changes.js';
import { Page } from './page.js';
import { searchText } from './search.js';
import { showText } from './show.js';

// The commands that only read. The build keeps them in a bundle of their own.

type Dirs = { dir?: string[] };

const SHOWN_CHARS = 2500;

async function answer(
  terminal: Terminal,
  dirs: readonly string[] | undefined,
  ask: (run: Run) => Promise<string>,
): Promise<ExitCode> {
  const run = terminal.open({ dirs });
  const text = await ask(run);
  for (const note of run.notes.all) terminal.say(note);
  terminal.print(text);
  return 0;
}

export const listCommand: Handler<{ active?: boolean; status?: Status[]; rev?: string }> = (terminal, dirs, options) =>
  answer(terminal, dirs, async (run) => {
    const { logs } = await (options.rev === undefined ? readLogs(run) : readRevision(run, options.rev));
    const listing = toListing(logs, { active: options.active, statuses: options.status });
    const ids = new Map(logs.records.map((record) => [record.path, idOf(record)]));
    const rootOf = (path: string): string => logs.byPath.get(path)?.log.root ?? '';
    return options.format === 'json' ? toJson(listing) : listingText(listing, ids, rootOf, terminal.paint);
  });

/** An argument is a folder if there is one of that name, on disk or in the tree. Any other names a record. */
function foldersAmong(terminal: Terminal, typed: readonly string[]): string[] {
  const isOnDisk = (one: string): boolean =>
    statSync(resolve(terminal.cwd, one), { throwIfNoEntry: false })?.isDirectory() ?? false;
  const isInTree = (one: string): boolean => {
    const { repo } = terminal.open();
    const folder = repo.pathOf(one);
    return [...repo.workTree().list().files.keys()].some((path) => path !== folder && isWithin(path, folder));
  };
  return typed.filter((one) => isOnDisk(one) || (!/^(?:adr\W?)?\d+$/i.test(one) && isInTree(one)));
}

export const graphCommand: Handler<{ format: GraphFormat; all?: boolean }> = (
  terminal,
  typed,
  { format, all = false },
) => {
  const dirs = foldersAmong(terminal, typed);
  return answer(terminal, dirs, async (run) => {
    const { logs } = await readLogs(run);
    const members = typed.filter((one) => !dirs.includes(one)).map((id) => pickRecord(logs, id, run.repo.pathOf(id)));
    const listing = members.length ? familyListing(logs, members) : toListing(logs);
    return renderGraph(listing, format, all || members.length > 0, terminal.paint);
  });
};

export const preCreateCommand: Handler<{ category?: string }> = async (terminal, words, options) => {
  const result = await judgeTopic(terminal.open(), { topic: topicOf(words), category: options.category });
  const text = preCreateText(result, terminal.paint) + (result.proceed ? 'The topic passes\n' : '');
  terminal.print(options.format === 'json' ? toJson(result) : text);
  return result.proceed ? 0 : 1;
};

export const forCommand: Handler<{ staged?: boolean }> = async (terminal, paths, { format, staged = false }) => {
  if (!paths.length && !staged) throw new UserError('name a file, or give --staged');
  return answer(terminal, [], async (run) => {
    const files = await governing(run, paths, staged);
    return format === 'json' ? toJson({ files }) : governedText(files, terminal.paint);
  });
};

export const showCommand: Handler<Dirs & { full?: boolean }> = (terminal, [id = ''], { dir, format, full }) =>
  answer(terminal, dir, async (run) => {
    const shown = await show(run, id, full ? Infinity : SHOWN_CHARS);
    return format === 'json' ? toJson(shown) : showText(shown, new Page(terminal), full ?? false);
  });

export const searchCommand: Handler<Dirs & { limit: number }> = (terminal, words, { dir, format, limit }) =>
  answer(terminal, dir, async (run) => {
    const found = await search(run, words.join(' '), limit);
    const { results, matches } = found;
    return format === 'json' ? toJson({ results, matches }) : searchText(found, new Page(terminal));
  });

export const briefCommand: Handler<Dirs & { maxChars?: number }> = (terminal, paths, { dir, format, maxChars }) =>
  answer(terminal, dir, async (run) => {
    const fitted = fitBrief(await brief(run, paths), maxChars ?? Infinity);
    return format === 'json' ? toJson(fitted) : fitted.markdown;
  });

export const changesCommand: Handler<VerifyScope> = (terminal, dirs, { format, base, rev, staged }) =>
  answer(terminal, dirs, async (run) => {
    const found = await branchChanges(run, { base, rev, staged });
    if (format === 'json') return toJson(found);
    return format === 'markdown' ? changesMarkdown(found) : changesText(found, new Page(terminal));
  });
