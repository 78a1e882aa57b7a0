import { relativePath } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { pathOfUrl } from '../../languages/references.js';
import { tellsHistory } from '../../log/file-kinds.js';
import { resolveLink } from '../../log/links.js';
import type { LogSet } from '../../log/model.js';
import { citedFrom } from '../../log/outside.js';
import type { OutsideFile } from '../drift.js';
import { placeIn } from '../parts.js';
import type { Problem } from '../rule.js';

import { checkLink, faultsAmong, missingFile } from './faults.js';

function linksToRecords(logs: LogSet, { path, page }: OutsideFile): Problem[] {
  const from = { path, facts: page ?? {} };
  return faultsAmong(from, page?.links, (link) => {
    const target = resolveLink(logs, path, link.url);
    const isToRecord = target.kind === 'record' || (target.kind === 'broken' && target.log);
    // An entry of a changelog is written for the page at the root that it will join.
    const isForRoot = tellsHistory(path) && logs.byPath.has(pathOfUrl(link.url));
    return isToRecord && !isForRoot ? checkLink(logs, from, link, () => true) : undefined;
  });
}

/** A comment gives a record's path as text. That is part of a sentence, so it is never rewritten. */
function pathsToRecords(logs: LogSet, file: OutsideFile): Problem[] {
  return (tellsHistory(file.path) ? [] : file.citations).flatMap((citation): Problem | [] => {
    const from = citation.reference.file;
    if (!from || citation.isAside) return [];
    const cited = citedFrom(logs, file.path, citation.reference);
    if (cited?.kind !== 'no such file') return [];
    const { likely, path } = cited.target;
    const to = likely && (from.startsWith('.') ? relativePath(file.path, likely.path) : likely.path);
    const { causes, detail } = missingFile(
      logs,
      { path: file.path, facts: {} },
      { ...citation, url: from },
      cited.target,
    );
    return {
      message: `there is no record at ${from}`,
      help: to ? `it probably means ${to}` : 'correct the path',
      at: placeIn(file, citation),
      excerpt: citation.excerpt,
      sentence: citation.sentence,
      subjects: [],
      causes,
      detail,
      deadLink: { url: from, path, isText: true },
    };
  });
}

export function outsideLinks(logs: LogSet, file: OutsideFile): Problem[] {
  return [...linksToRecords(logs, file), ...pathsToRecords(logs, file)].map((problem) => ({
    ...problem,
    help:
      problem.fix?.kind === 'relink'
        ? remedy`it probably means ${relativePath(file.path, problem.fix.to.path)}; run ${action('verify', '--drift', '--fix')}`
        : problem.help,
    subjects: [],
    only: false,
    group: { key: problem.detail ?? '', message: (count) => `${count} links to ${problem.detail} lead nowhere` },
  }));
}
