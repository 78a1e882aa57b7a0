import { folderOf, isWithin } from '../../base/paths.js';
import { applySplices, lineAt, newlineOf, trimmed } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { AMENDING } from '../../languages/en/claims/verbs.js';
import { TEMPLATE_FOLDER } from '../../languages/en/template-words.js';
import { WORDS } from '../../languages/registry.js';
import type { LogSet } from '../../log/model.js';
import { parseDocument } from '../../record/document.js';
import { readRecordText } from '../../record/read.js';

export interface Template {
  path: string;
  text: string;
  /** The config file or environment variable that selected this template. */
  namedBy?: string;
  /** Present if the template is written for the `adrs` tool. `isNextGen` is that tool's mode. */
  adrs?: { isNextGen: boolean };
}

/** Returns the paths of the log's templates that apply to `folder`, shortest path first. */
export function templatesFor({ templates }: LogSet, folder: string, root: string): string[] {
  return templates
    .filter(
      (path) => isWithin(path, root) && (isWithin(folder, folderOf(path)) || TEMPLATE_FOLDER.test(folderOf(path))),
    )
    .sort((a, b) => a.length - b.length);
}

export function hasTitleToFill(template: string, format: Format): boolean {
  const { titleRange, unreadable } = readRecordText(template, format);
  return titleRange !== undefined && !unreadable;
}

/**
 * Removes the lines at `places`, such as a template's sample relations. The title's line is always kept, since the user
 * wrote it. In a table row with the status, only the cells with links or relations are emptied.
 */
export function withoutLines(text: string, format: Format, places: readonly { line?: number }[]): string {
  const { source, passages } = parseDocument(text, format);
  const titles = passages.filter(({ kind, label }) => kind === 'title' || label === 'title');
  const removals = places
    .map(({ line = 1 }) => lineAt(text, source.offsetOf({ line, column: 1 })))
    .filter(({ start, end }) => !titles.some(({ value }) => value.start >= start && value.start <= end))
    .flatMap(({ start, end }) => {
      const cells = passages.filter(({ row, value }) => row && value.start >= start && value.start <= end);
      if (!cells.some(({ label }) => label === 'status')) return { start, end: end + newlineOf(text).length, text: '' };
      return cells
        .filter(
          ({ label = '', value }) =>
            value.links.length || WORDS.labels.relationColumn.test(label) || AMENDING.mayBeIn(label),
        )
        .map(({ value }) => ({ ...trimmed(value), text: '' }));
    });
  return applySplices(text, removals);
}
