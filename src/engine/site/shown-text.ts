import { applySplices, lineAt, type Splice } from '../../base/spans.js';
import { wordsOf } from '../../base/words.js';
import type { Passage } from '../../formats/document.js';
import { labelOf } from '../../formats/inline.js';
import { formatOf, PARSED_EXTENSION } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { isExternalUrl } from '../../languages/references.js';
import { idOf } from '../../log/ids.js';
import type { LogSet } from '../../log/model.js';
import { resolveLink } from '../../log/references/links.js';
import { parseDocument } from '../../record/document.js';
import { toolsFor } from './tools.js';
import type { Withheld } from './withheld.js';
import { nameReplacer } from './withheld-names.js';

/** True if a link's text reveals at least half of the words of this title. */
function revealsTitle(label: string, title: string): boolean {
  const [said, words] = [new Set(wordsOf(label)), wordsOf(title)];
  return (
    words.length > 0 && (label.includes(title) || words.filter((word) => said.has(word)).length * 2 >= words.length)
  );
}

/** The splice that removes the lines of a table row or a list item. */
function entryRemoval(text: string, { row, whole }: Passage): Splice {
  const [first = whole, last = whole] = [row?.[0], row?.at(-1)];
  return { start: lineAt(text, first.start).start, end: lineAt(text, last.start + last.text.length).end + 1, text: '' };
}

/**
 * Returns a function that makes a document's text safe to publish. It removes text that the markup hides, and the
 * links to and file names of withheld documents, since such links often repeat a record's title. The withheld
 * targets are added to `missed`.
 */
export function publicTextMaker(
  logs: LogSet,
  wider: readonly LogSet[],
  withheld: Withheld,
  vaults: readonly string[],
  missed: Set<string>,
): (path: string, text: string) => string {
  const withheldAt = (from: string, url: string): string | undefined => {
    const target = resolveLink(logs, from, url);
    const isNamesake = target.kind === 'record' && !target.exact && isExternalUrl(url);
    const path =
      target.kind === 'record' ? target.record.path : target.kind === 'broken' ? target.likely?.path : target.path;
    return path && !isNamesake && withheld.has(path) && PARSED_EXTENSION.test(path) ? path : undefined;
  };
  // Use an id only for a record of the published logs: another log's id would be mistaken for one of theirs.
  const nameFor = (path: string): string => {
    const record = logs.byPath.get(path);
    return record && record.number !== null ? idOf(record) : 'an unpublished page';
  };
  const withoutNames = nameReplacer([logs, ...wider], withheld);
  const safeLabel = (path: string, label: string): string => {
    const record = [logs, ...wider].map(({ byPath }) => byPath.get(path)).find(Boolean);
    return [record?.title ?? '', nameAtPath(path).slug].some((title) => revealsTitle(label, title))
      ? nameFor(path)
      : label;
  };
  const unlinked = (from: string, text: string): string => {
    const splices = parseDocument(text, formatOf(from)).passages.flatMap((passage) =>
      passage.whole.links.flatMap((link): Splice | [] => {
        const path = withheldAt(from, link.url);
        if (!path) return [];
        missed.add(path);
        if (!logs.byPath.has(from) && (passage.row || passage.listDepth)) return entryRemoval(text, passage);
        const words = safeLabel(path, labelOf(passage.whole, link));
        // Pad the text in a table row, so that a table with aligned columns stays valid.
        return { start: link.start, end: link.end, text: passage.row ? words.padEnd(link.end - link.start) : words };
      }),
    );
    return applySplices(text, splices);
  };
  return (path, original) => {
    const format = formatOf(path);
    if (format.exceededLimit(original)) return original;
    const text = format.withoutHidden(original.replace(/\r\n?/g, '\n'), path, toolsFor(logs, vaults, path));
    const facts = logs.byPath.get(path)?.facts;
    const mayLink = !facts || facts.unreadable || facts.links?.some(({ url }) => withheldAt(path, url));
    return withoutNames(withheld.size && mayLink ? unlinked(path, text) : text, (named, written) =>
      isExternalUrl(written) && !withheldAt(path, written) ? undefined : nameFor(named),
    );
  };
}
