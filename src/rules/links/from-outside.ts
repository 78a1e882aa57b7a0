import { relativePath } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { nameAtPath } from '../../languages/record-name.js';
import { pathOfUrl } from '../../languages/references.js';
import { tellsHistory } from '../../log/file-kinds.js';
import { type BrokenLink, resolveLink } from '../../log/links.js';
import type { LogSet } from '../../log/model.js';
import { citedFrom } from '../../log/outside.js';
import type { OutsideFile } from '../drift.js';
import { placeIn } from '../parts.js';
import type { Problem } from '../rule.js';

import { checkLink, faultsAmong, missingFile } from './faults.js';

/** A number may have passed to another record. Where the names differ, only git can say that the file moved. */
function sureByName(target: BrokenLink): BrokenLink {
  const { slug } = nameAtPath(target.path);
  const isNamesake = !slug || slug.toLowerCase() === target.likely?.name.slug.toLowerCase();
  return { ...target, sure: target.sure && isNamesake };
}

function linksToRecords(logs: LogSet, { path, page }: OutsideFile): Problem[] {
  const from = { path, facts: page ?? {} };
  return faultsAmong(from, page?.links, (link) => {
    const target = resolveLink(logs, path, link.url);
    const isToRecord = target.kind === 'record' || (target.kind === 'broken' && target.log);
    // An entry of a changelog is written for the page at the root that it will join.
    const isForRoot = tellsHistory(path) && logs.byPath.has(pathOfUrl(link.url));
    if (!isToRecord || isForRoot) return undefined;
    if (target.kind !== 'broken') return checkLink(logs, from, link, () => true);
    const fault = missingFile(logs, from, link, sureByName(target));
    return fault.fix?.kind === 'relink' ? fault : { ...fault, deadLink: { url: link.url, path: target.path } };
  });
}

/** A comment gives a record's path as text. */
function pathsToRecords(logs: LogSet, file: OutsideFile): Problem[] {
  return (tellsHistory(file.path) ? [] : file.citations).flatMap((citation): Problem | [] => {
    const from = citation.reference.file;
    if (!from || citation.isAside) return [];
    const cited = citedFrom(logs, file.path, citation.reference);
    if (cited?.kind !== 'no such file') return [];
    const { likely, sure, path } = sureByName(cited.target);
    const to = likely && (from.startsWith('.') ? relativePath(file.path, likely.path) : likely.path);
    const { causes, detail } = missingFile(
      logs,
      { path: file.path, facts: {} },
      { ...citation, url: from },
      cited.target,
    );
    return {
      message: `there is no record at ${from}`,
      help: to
        ? remedy`it probably means ${to}${sure ? remedy`; run ${action('verify', '--drift', '--fix')}` : ''}`
        : 'correct the path',
      at: placeIn(file, citation),
      excerpt: citation.excerpt,
      sentence: citation.sentence,
      subjects: [],
      causes,
      detail,
      ...(to && sure ? { fix: { kind: 'rewrite', from, to } } : { deadLink: { url: from, path, isText: true } }),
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
