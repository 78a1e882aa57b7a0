import { unique } from '../base/collections.js';
import { folderOf, joinPath, nameOf } from '../base/paths.js';
import { findIndexes } from '../log/indexes.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { Editor } from './editor.js';
import { indexLines, withIndexBlock } from './index-block.js';
import { withMendedRows } from './index-rows.js';

/** For each log root, the page that holds its marked block, or else its README. */
export function indexPagesOf(logs: LogSet): { root: string; path: string }[] {
  return unique(logs.logs.map(({ root }) => root)).map((root) => {
    const pages = logs.indexPages.filter(({ path }) => folderOf(path) === root);
    const page =
      pages.find(({ facts }) => facts.index?.marked) ?? pages.find(({ path }) => /^readme\./i.test(nameOf(path)));
    return { root, path: page?.path ?? joinPath(root, 'README.md') };
  });
}

export function writeIndexBlock({ draft }: Editor, logs: LogSet, { root, path }: { root: string; path: string }): void {
  if (!draft.exists(path)) draft.create(path, '# Architecture decision records\n');
  draft.edit(path, (text) => withIndexBlock(text, indexLines(logs, root, path), path));
}

/** Brings the index pages that exist up to date with the `wanted` records. */
export async function refreshIndexes(editor: Editor, wanted: (record: DecisionRecord) => boolean): Promise<void> {
  if (!editor.before.logs.indexPages.length) return;
  const logs = await editor.logs();
  for (const index of findIndexes(logs)) {
    const { page } = index;
    if (
      !logs.records.some((record) => record.log.root === page.root && wanted(record)) ||
      !editor.draft.exists(page.path)
    )
      continue;
    if (index.marked) writeIndexBlock(editor, logs, page);
    else editor.draft.edit(page.path, (text) => withMendedRows(editor, logs, index, text, wanted));
  }
}
