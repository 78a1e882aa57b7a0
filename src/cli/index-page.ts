import { toJson } from '../base/text.js';
import { indexLines } from '../edit/index-block.js';
import { indexPagesOf, writeIndexBlock } from '../edit/indexes.js';
import { escapeMarkdown } from '../edit/markdown.js';
import type { EditOptions } from './changes.js';
import { finishEditing, openEditor } from './editing.js';
import type { ExitCode, Terminal } from './terminal.js';

export async function indexCommand(
  terminal: Terminal,
  dirs: string[],
  options: EditOptions & { write?: boolean },
): Promise<ExitCode> {
  const editor = await openEditor(terminal, dirs);
  const { logs } = editor.before;
  const pages = indexPagesOf(logs);
  if (options.write || options.dryRun) {
    for (const page of pages) writeIndexBlock(editor, logs, page);
    return finishEditing(terminal, editor, options);
  }
  const indexes = pages.map(({ root, path }) => ({ path, markdown: `${indexLines(logs, root, path).join('\n')}\n` }));
  const titled = indexes.map(({ path, markdown }) =>
    pages.length > 1 ? `# ${escapeMarkdown(path)}\n\n${markdown}` : markdown,
  );
  terminal.print(options.format === 'json' ? toJson({ indexes }) : titled.join('\n'));
  return 0;
}
