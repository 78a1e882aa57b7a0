import { memoize, mostCommon, unique } from '../../base/collections.js';
import { catchUserError, UserError } from '../../base/errors.js';
import { folderOf, joinPath, nameOf } from '../../base/paths.js';
import { shorten } from '../../base/prose.js';
import { markedBlockOf, withIndexBlock } from '../../edit/index/block.js';
import { indexLines } from '../../edit/index/lines.js';
import { withEntries } from '../../edit/index/navigation.js';
import { type IndexRowUpdate, withUpdatedRows } from '../../edit/index/rows.js';
import { commonLanguage } from '../../edit/style/language.js';
import { formatNameOf, formatOf, withEachExtension } from '../../formats/registry.js';
import { isFolderPage } from '../../languages/record-name.js';
import { findIndexes, type LogIndex } from '../../log/indexes.js';
import type { DecisionRecord, IndexPage, LogSet } from '../../log/model.js';
import { textsOf } from '../../repo/tree.js';
import { requireRecords } from '../read/versions.js';
import type { Run } from '../run.js';
import { type Editor, openEditor } from './editor.js';

const README_FILE = /^readme\./i;
const INDEX_PAGE_NAMES = ['README', 'index'];

/**
 * Picks each log root's index page: the page with the marked block, or else a README or index page, preferably one that
 * lists the records. If there is none, returns the path for a new README.
 */
function indexPagesOf({ draft }: Editor, logs: LogSet): { root: string; path: string }[] {
  const listing = new Set(findIndexes(logs).map(({ page }) => page));
  return logs.roots.map((root) => {
    const pages = logs.indexPages.filter(({ path }) => folderOf(path) === root);
    const forFolder = pages.filter(({ path }) => isFolderPage(nameOf(path)));
    const isReadme = ({ path }: IndexPage): boolean => README_FILE.test(nameOf(path));
    const ranked = [...forFolder.filter(isReadme), ...forFolder];
    const page =
      pages.find(({ facts }) => facts.index?.hasMarkers) ?? ranked.find((one) => listing.has(one)) ?? ranked[0];
    const usual = INDEX_PAGE_NAMES.flatMap((name) => withEachExtension(joinPath(root, name)));
    const format = mostCommon(
      logs.records.filter(({ log }) => log.root === root).map(({ path }) => formatNameOf(path)),
    );
    return { root, path: page?.path ?? usual.find((path) => draft.exists(path)) ?? joinPath(root, `README.${format}`) };
  });
}

export function writeIndexBlock(editor: Editor, logs: LogSet, { root, path }: { root: string; path: string }): void {
  const { draft, before, run } = editor;
  const { history, checkout } = run.repo;
  const origins = {
    versions: unique([logs, before.logs]),
    committed: memoize((file: string) => history?.versionsOf(checkout?.nextParents() ?? [], file)),
  };
  const { title } = commonLanguage(logs.records.filter(({ log }) => log.root === root)).index;
  if (!draft.exists(path)) draft.create(path, `${formatOf(path).write.heading(1, title)}\n`);
  draft.edit(path, (text) =>
    withIndexBlock(text, path, origins, (keptTitles) => {
      for (const [file, cell] of keptTitles)
        editor.notes.add(
          `${path} keeps "${shorten(cell, 80)}", which is not the title of ${file}; delete that row to have it generated again`,
        );
      return indexLines(logs, root, path, text, keptTitles);
    }),
  );
}

export function mendRows(editor: Editor, logs: LogSet, index: LogIndex, wanted: IndexRowUpdate['wanted']): void {
  const { page } = index;
  if (page.facts.index?.conflict)
    throw new UserError(`${page.path} contains merge conflict markers`, 'resolve the conflict');
  const isWanted = (record: DecisionRecord): boolean => wanted(record) && !record.conflict;
  if (page.isNavigation) {
    editor.draft.edit(page.path, (text) => withEntries(logs, index, index.omitted.filter(wanted), text));
    return;
  }
  const texts = textsOf(editor.draft.tree(), index.omitted.filter(isWanted));
  editor.draft.edit(page.path, (text) => {
    markedBlockOf(text, page.path);
    const mending = { style: editor.style(), logs, before: editor.before.logs, texts, wanted: isWanted };
    const mended = withUpdatedRows(mending, index, text);
    editor.notes.add(...mended.notes);
    return mended.text;
  });
}

/** Updates the existing index pages for the `wanted` records. Adds a note for each page that cannot be edited. */
export async function refreshIndexes(editor: Editor, wanted: (record: DecisionRecord) => boolean): Promise<void> {
  const { indexPages, listings } = editor.before.logs;
  if (!indexPages.length && !listings().length) return;
  const logs = await editor.logs();
  const roots = new Set(logs.records.filter(wanted).map(({ log }) => log.root));
  for (const index of findIndexes(logs).filter(({ page }) => roots.has(page.root))) {
    const refusal = catchUserError(() =>
      index.marked ? writeIndexBlock(editor, logs, index.page) : mendRows(editor, logs, index, wanted),
    );
    if (refusal)
      editor.notes.add(`the index was left as it is: ${[refusal.message, refusal.help].filter(Boolean).join('; ')}`);
  }
}

export function writeIndexes(editor: Editor): void {
  const { logs } = editor.before;
  for (const page of indexPagesOf(editor, logs)) writeIndexBlock(editor, logs, page);
}

/** Returns the text that `writeIndexes` would put on each page, without writing it. */
export async function readIndexes(run: Run): Promise<{ path: string; markdown: string }[]> {
  const editor = await openEditor(run);
  const { logs } = editor.before;
  requireRecords(run, logs);
  return indexPagesOf(editor, logs).map(({ root, path }) => ({
    path,
    markdown: `${indexLines(logs, root, path).join('\n')}\n`,
  }));
}
