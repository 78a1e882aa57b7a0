import { LIMITS } from '../../base/limits.js';
import type { Range } from '../../base/spans.js';
import { pathOf } from '../../log/ids.js';
import { resolvedIn } from '../../log/references/citing-file.js';
import { includingExternal, type Resolution } from '../../log/references/resolution.js';
import { resolveReference } from '../../log/references/resolve.js';
import { partiesOf } from '../../record/facts.js';
import type { ReferenceClues, ReferenceContext } from '../../record/references/reference.js';
import type { InspectedReference, Inspection } from '../../report/inspection.js';
import { citingFile, isSearched, markCopies } from '../read/references.js';
import { sourceTexts } from '../read/sources.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';

function formOf({ url, file, number }: ReferenceClues): InspectedReference['form'] {
  return url !== undefined ? 'link' : file !== undefined ? 'path' : number !== undefined ? 'id' : 'title';
}

function inspected(
  clues: ReferenceClues & { context: ReferenceContext },
  text: string,
  range: Range,
  found: Resolution,
): InspectedReference {
  const { line, column, endLine, endColumn } = range;
  const { kind, records, certain, reason, isPinned } = includingExternal(found);
  const { context, repository } = clues;
  return {
    ...{ line, column, endLine, endColumn, text, form: formOf(clues), context, repository, kind, certain },
    target: kind === 'record' && records[0] ? pathOf(records[0]) : null,
    reason: isPinned ? `${reason}, as it was at an earlier commit` : reason,
  };
}

/** Lists a file's references for `inspect`: every id, and each link, path or bare number that could mean a record. */
export function referencesOf(
  run: Run,
  { tree, logs }: Version,
  path: string,
): Pick<Inspection, 'references' | 'leftAlone' | 'notSearched'> {
  if (!logs.tree.files.has(path) || !isSearched(run, logs, path))
    return { references: [], notSearched: 'it is a template, a link, vendored, a fixture or ignored' };
  const [[, text] = []] = sourceTexts(run, tree, [path], LIMITS.recordBytes);
  if (text === undefined) return { references: [], notSearched: 'it is not text, is too large, or cannot be read' };
  const file = citingFile(run, logs, path, text);
  markCopies(run, logs, [file]);
  const urls = new Set(file.references.map(({ url }) => url));
  const written = resolvedIn(logs, file)
    .filter(
      ({ kind, records, reference: { number, bare } }) =>
        kind !== 'none' || records.length || (number !== undefined && bare === undefined),
    )
    // Do not list a link's text separately if it is certain and the link itself is listed.
    .filter(({ certain, reference }) => !certain || reference.linkedTo === undefined || !urls.has(reference.linkedTo))
    .map((found) =>
      inspected(
        found.reference,
        text.slice(found.reference.start, found.reference.end),
        file.source.rangeOf(found.reference),
        found,
      ),
    );
  // Add the references by title, which occur only in claims.
  const titles = partiesOf(logs.byPath.get(path)?.facts ?? {})
    .filter(({ party }) => formOf(party) === 'title')
    .map(({ party, claim }) =>
      inspected(
        { ...party, context: claim.source === 'prose' ? 'prose' : 'field' },
        party.title ?? '',
        claim,
        resolveReference(logs, path, party),
      ),
    );
  const references = [...written, ...titles].sort((a, b) => a.line - b.line || a.column - b.column);
  return { leftAlone: file.leftAlone, references };
}
