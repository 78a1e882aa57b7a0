import { statSync } from 'node:fs';
import { orElse, UserError } from '../../base/errors.js';
import { toJson } from '../../base/escape.js';
import { isWithin } from '../../base/paths.js';
import type { VerifyScope } from '../../engine/check/targets.js';
import type { Session } from '../../engine/session.js';
import { RECORD_ID_ARGUMENT } from '../../languages/en/command-line-words.js';
import type { Status } from '../../languages/status.js';
import { idOf, pathOf } from '../../log/ids.js';
import { placeOnDisk } from '../../repo/typed-paths.js';
import { type GraphFormat, renderGraph } from '../../report/graph.js';
import { governedText, listingText } from '../../report/table.js';
import { preCreateText } from '../../report/text.js';
import type { ExitCode, Handler, Terminal } from '../terminal.js';
import { topicOf } from '../topic.js';
import { fitBrief } from './brief.js';
import { changesMarkdown, changesText } from './changes.js';
import { inspectionText } from './inspect.js';
import { TextPage } from './page.js';
import { searchText } from './search.js';
import { showText } from './show.js';

// The handlers of the read-only commands. The build puts them in a separate bundle, which loads on first use.

type Dirs = { dir?: string[] };

const SHOWN_CHARS = 2500;
const BRIEF_CHARS = { paths: 12_000, log: 60_000 };

/** Opens a session and prints the text that `render` returns. The session's notes go to stderr first. */
async function answer(
  terminal: Terminal,
  dirs: readonly string[] | undefined,
  render: (ask: Session['ask']) => Promise<string>,
): Promise<ExitCode> {
  const session = terminal.open({ dirs });
  const text = await render(session.ask);
  for (const note of session.notes.all) terminal.say(note);
  terminal.print(text);
  return 0;
}

export const listCommand: Handler<{
  active?: boolean;
  status?: Status[];
  rev?: string;
  tag?: string[];
  category?: string[];
}> = (terminal, dirs, options) =>
  answer(terminal, dirs, async (ask) => {
    const { active, status: statuses, rev, tag: tags, category: categories } = options;
    const { listing, logs } = await ask.list({ active, statuses, rev, tags, categories });
    const named = [...logs.records, ...(logs.crossings ?? []).flatMap(({ newer, older }) => [newer, older])];
    const ids = new Map(named.map((record) => [pathOf(record), idOf(record)]));
    const roots = new Map(named.map((record) => [pathOf(record), pathOf({ ...record, path: record.log.root })]));
    const rootOf = (path: string): string => roots.get(path) ?? '';
    return options.format === 'json' ? toJson(listing) : listingText(listing, ids, rootOf, terminal.paint);
  });

/**
 * Picks the arguments that name a folder (on disk or in the git tree) or an external log. The other arguments name
 * records.
 */
function foldersAmong(terminal: Terminal, typed: readonly string[]): string[] {
  const isOnDisk = (one: string): boolean =>
    orElse(false, () => statSync(placeOnDisk(terminal.cwd, one)).isDirectory());
  const isInTree = (one: string): boolean => {
    const { repo, settings } = terminal.open();
    const folder = repo.pathOf(one);
    return (
      Object.hasOwn(settings.externalLogs, one) ||
      [...repo.workTree().list().files.keys()].some((path) => path !== folder && isWithin(path, folder))
    );
  };
  return typed.filter((one) => isOnDisk(one) || (!RECORD_ID_ARGUMENT.test(one) && isInTree(one)));
}

export const graphCommand: Handler<{ format: GraphFormat; all?: boolean }> = (
  terminal,
  typed,
  { format, all = false },
) => {
  const dirs = foldersAmong(terminal, typed);
  return answer(terminal, dirs, async (ask) => {
    const relativesOf = typed.filter((one) => !dirs.includes(one));
    const { listing } = await ask.list({ relativesOf, withExternalEnds: true });
    return renderGraph(listing, format, all || relativesOf.length > 0, terminal.paint);
  });
};

export const preCreateCommand: Handler<{ category?: string }> = async (terminal, words, options) => {
  const result = await terminal.open().ask.judgeTopic({ topic: topicOf(words), category: options.category });
  const text = preCreateText(result, terminal.paint) + (result.proceed ? 'The topic passes\n' : '');
  terminal.print(options.format === 'json' ? toJson(result) : text);
  return result.proceed ? 0 : 1;
};

export const forCommand: Handler<{ staged?: boolean }> = async (terminal, paths, { format, staged = false }) => {
  if (!paths.length && !staged) throw new UserError('name a file, or give --staged');
  return answer(terminal, [], async (ask) => {
    const files = await ask.governing(paths, staged);
    return format === 'json' ? toJson({ files }) : governedText(files, terminal.paint);
  });
};

export const showCommand: Handler<Dirs & { full?: boolean }> = (terminal, [id = ''], { dir, format, full }) =>
  answer(terminal, dir, async (ask) => {
    const shown = await ask.show(id, full ? Infinity : SHOWN_CHARS);
    return format === 'json' ? toJson(shown) : showText(shown, new TextPage(terminal), full ?? false);
  });

export const inspectCommand: Handler<Dirs> = (terminal, [file = ''], { dir, format }) =>
  answer(terminal, dir, async (ask) => {
    const read = await ask.inspect(file);
    return format === 'json' ? toJson(read) : inspectionText(read, new TextPage(terminal));
  });

export const searchCommand: Handler<Dirs & { limit: number; tag?: string[]; active?: boolean }> = (
  terminal,
  words,
  { dir, format, limit, tag, active },
) =>
  answer(terminal, dir, async (ask) => {
    const found = await ask.search(words.join(' '), limit, { tags: tag, active });
    const { results, matches, unmatched, onlyRelated } = found;
    return format === 'json'
      ? toJson({ results, matches, unmatched, onlyRelated })
      : searchText(found, new TextPage(terminal));
  });

export const briefCommand: Handler<Dirs & { maxChars?: number; full?: boolean }> = (
  terminal,
  paths,
  { dir, format, maxChars, full },
) =>
  answer(terminal, dir, async (ask) => {
    const brief = await ask.brief(paths);
    const fitted = fitBrief(brief, maxChars ?? (full ? Infinity : BRIEF_CHARS[brief.paths.length ? 'paths' : 'log']));
    return format === 'json' ? toJson(fitted) : fitted.markdown;
  });

export const changesCommand: Handler<VerifyScope> = (terminal, dirs, { format, base, rev, staged }) =>
  answer(terminal, dirs, async (ask) => {
    const found = await ask.branchChanges({ base, rev, staged });
    if (format === 'json') return toJson(found);
    return format === 'markdown' ? changesMarkdown(found) : changesText(found, new TextPage(terminal));
  });
