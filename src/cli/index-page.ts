import { toJson } from '../base/text.js';
import { requireRecords } from '../check/checks.js';
import { openSession } from '../check/open.js';
import { indexLines } from '../edit/index-block.js';
import { indexPagesOf, writeIndexBlock } from '../edit/indexes.js';
import { escapeMarkdown } from '../edit/markdown.js';
import type { EditOptions } from './changes.js';
import { openEditor, runEdit } from './editing.js';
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
