import { toJson } from '../base/escape.js';
import { indexLines } from '../edit/index/block.js';
import { requireRecords } from '../engine/check/checks.js';
import { indexPagesOf, writeIndexBlock } from '../engine/edit/indexes.js';
import { openSession } from '../engine/open.js';
import { escapeMarkdown } from '../formats/markdown/write.js';
import { openEditor, runEdit } from './editing.js';
import type { EditOptions } from './print-edit.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function indexCommand(
  terminal: Terminal,
  dirs: string[],
  options: EditOptions & { write?: boolean },
): Promise<ExitCode> {
  if (options.write || options.dryRun)
    return runEdit(terminal, { ...options, dirs }, async (editor) => {
      const { logs } = editor.before;
      for (const page of indexPagesOf(editor, logs)) writeIndexBlock(editor, logs, page);
      return undefined;
    });
  const editor = await openEditor(openSession(terminal.cwd, { dirs, onProgress: terminal.progress }));
  const { logs } = editor.before;
  requireRecords(editor.session, logs);
  for (const note of editor.session.notes) terminal.tell('note', note);
  const pages = indexPagesOf(editor, logs);
  const indexes = pages.map(({ root, path }) => ({ path, markdown: `${indexLines(logs, root, path).join('\n')}\n` }));
  const titled = indexes.map(({ path, markdown }) =>
    pages.length > 1 ? `# ${escapeMarkdown(path)}\n\n${markdown}` : markdown,
  );
  terminal.print(options.format === 'json' ? toJson({ indexes }) : titled.join('\n'));
  return 0;
}
