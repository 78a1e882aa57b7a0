import { structuredPatch } from 'diff';
import { decode } from '../base/encoding.js';
import type { FileChange } from './draft.js';

export function unifiedDiff({ from, to, before, after }: FileChange): string {
  const textOf = (bytes: Buffer | undefined): string => (bytes && decode(bytes)?.text) ?? '';
  const { hunks } = structuredPatch('', '', textOf(before), textOf(after), '', '', { context: 2 });
  return [
    `--- ${from === undefined ? '/dev/null' : `a/${from}`}`,
    `+++ ${to === undefined ? '/dev/null' : `b/${to}`}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldLines ? oldStart : oldStart - 1},${oldLines} +${newLines ? newStart : newStart - 1},${newLines} @@`,
      ...lines,
    ]),
  ].join('\n');
}
