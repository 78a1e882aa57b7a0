import { unique } from '../base/collections.js';
import { isUserError } from '../base/errors.js';
import { folderOf, joinPath, nameOf } from '../base/paths.js';
import { findIndexes, type LogIndex } from '../log/indexes.js';
import type { DecisionRecord, IndexPage, LogSet } from '../log/model.js';
import { isFolderPage } from '../record/name.js';
import type { Editor } from './editor.js';
import { indexLines, markedBlockOf, withIndexBlock } from './index-block.js';
import { withMendedRows } from './index-rows.js';

/** For each log root, the page that holds its marked block, or else lists its records, or else stands for the folder. */
export function indexPagesOf({ draft }: Editor, logs: LogSet): { root: string; path: string }[] {
  const listing = new Set(findIndexes(logs).map(({ page }) => page));
  return unique(logs.logs.map(({ root }) => root)).map((root) => {
    const pages = logs.indexPages.filter(({ path }) => folderOf(path) === root);
    const forFolder = pages.filter(({ path }) => isFolderPage(nameOf(path)));
    const isReadme = ({ path }: IndexPage): boolean => /^readme\./i.test(nameOf(path));
    const ranked = [...forFolder.filter(isReadme), ...forFolder];
    const page =
      pages.find(({ facts }) => facts.index?.hasMarkers) ?? ranked.find((one) => listing.has(one)) ?? ranked[0];
    const usual = ['README.md', 'index.md'].map((name) => joinPath(root, name));
    return { root, path: page?.path ?? usual.find((path) => draft.exists(path)) ?? joinPath(root, 'README.md') };
  });
}

export function writeIndexBlock({ draft }: Editor, logs: LogSet, { root, path }: { root: string; path: string }): void {
  if (!draft.exists(path)) draft.create(path, '# Architecture decision records\n');
  draft.edit(path, (text) => withIndexBlock(text, indexLines(logs, root, path), path));
}

function refreshIndex(
  editor: Editor,
  logs: LogSet,
  index: LogIndex,
  wanted: (record: DecisionRecord) => boolean,
): void {
  const { page } = index;
  if (index.marked) writeIndexBlock(editor, logs, page);
  else
    editor.draft.edit(page.path, (text) => {
      markedBlockOf(text, page.path);
      return withMendedRows(editor, logs, index, text, (record) => wanted(record) && !record.conflict);
    });
}

/** Brings the index pages that exist up to date with the `wanted` records. One that cannot be edited is named. */
export async function refreshIndexes(editor: Editor, wanted: (record: DecisionRecord) => boolean): Promise<void> {
  if (!editor.before.logs.indexPages.length) return;
  const logs = await editor.logs();
  const roots = new Set(logs.records.filter(wanted).map(({ log }) => log.root));
  for (const index of findIndexes(logs).filter(({ page }) => roots.has(page.root))) {
    try {
      refreshIndex(editor, logs, index, wanted);
    } catch (error) {
      if (!isUserError(error)) throw error;
      editor.notes.push(`the index was left as it is: ${[error.message, error.help].filter(Boolean).join('; ')}`);
    }
  }
}
