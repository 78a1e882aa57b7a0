import { structuredPatch } from 'diff';
import { printable } from '../base/escape.js';
import type { FileChange } from './file-change.js';

function header(side: 'a' | 'b', path: string | undefined): string {
  return path === undefined ? '/dev/null' : printable(`${side}/${path}`);
}

export function unifiedDiff({ from, to, before, after }: FileChange): string {
  const { hunks } = structuredPatch('', '', before?.text ?? '', after?.text ?? '', '', '', { context: 2 });
  return [
    `--- ${header('a', from)}`,
    `+++ ${header('b', to)}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
      ...lines,
    ]),
  ].join('\n');
}
