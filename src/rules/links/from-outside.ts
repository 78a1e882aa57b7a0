import { relativePath } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { pathOfUrl } from '../../languages/references.js';
import type { LogSet } from '../../log/model.js';
import { resolveLink } from '../../log/references/links.js';
import { resolveReference } from '../../log/references/resolve.js';
import { checkedReferencesIn, citationPlace } from '../citations.js';
import type { OutsideFile } from '../drift.js';
import type { EarlierVersion, Problem } from '../rule.js';
import { checkLink, linkProblemsIn, missingFileFault } from './faults.js';
import { externalLinkFault } from './to-external.js';

function linksToRecords(logs: LogSet, { path, page, leftAlone }: OutsideFile): Problem[] {
  const from = { path, facts: page ?? {} };
  return linkProblemsIn(from, page?.links, (link) => {
    const { kind, broken } = resolveReference(logs, path, link);
    // A changelog fragment will be merged into a file at the repository's root, so its links are relative to the root.
    const isForRoot = leftAlone && logs.byPath.has(pathOfUrl(link.url));
    const fault =
      (broken ? broken.log : kind === 'record') && !isForRoot ? checkLink(logs, from, link, () => true) : undefined;
    if (!fault || !leftAlone) return fault;
    const help = broken?.likely ? `it probably means ${relativePath(path, broken.likely.path)}` : fault.help;
    // Nobody updates a historical page when a record moves, so do not blame the change for a link that used to work.
    const wasIn = (earlier: EarlierVersion): boolean =>
      earlier.logs.tree.files.has(path) &&
      resolveLink(earlier.logs, path, link.url).kind === 'record' &&
      broken !== undefined;
    return { ...fault, help, wasIn, isMinor: true, fix: undefined, deadLink: undefined };
  });
}

/**
 * Reports dead record paths that are written as text, as in a code comment. They are part of a sentence, so `--fix`
 * never rewrites them.
 */
function pathsToRecords(logs: LogSet, file: OutsideFile): Problem[] {
  return checkedReferencesIn(logs, file).flatMap((found): Problem | [] => {
    const [from, { broken }] = [found.reference.file, found];
    if (!from || !broken?.log || !PARSED_EXTENSION.test(from)) return [];
    const { likely, path } = broken;
    const to = likely && (from.startsWith('.') ? relativePath(file.path, likely.path) : likely.path);
    const { causes, detail } = missingFileFault(logs, { path: file.path, facts: {} }, { url: from }, broken);
    return {
      message: `there is no record at ${from}`,
      help: to ? `it probably means ${to}` : 'correct the path',
      ...citationPlace(found),
      subjects: [],
      causes,
      detail,
      deadLink: { url: from, path, isText: true },
    };
  });
}

function linksToExternalLogs(logs: LogSet, file: OutsideFile): Problem[] {
  return (logs.externals.length ? checkedReferencesIn(logs, file) : []).flatMap((found) => {
    const { url, file: path } = found.reference;
    const fault = externalLinkFault(found, url ?? path ?? '');
    return fault ? { ...fault, ...citationPlace(found) } : [];
  });
}

export function outsideLinkProblems(logs: LogSet, file: OutsideFile): Problem[] {
  return [...linksToRecords(logs, file), ...pathsToRecords(logs, file), ...linksToExternalLogs(logs, file)].map(
    (problem) => ({
      ...problem,
      help:
        problem.fix?.kind === 'relink'
          ? remedy`it probably means ${relativePath(file.path, problem.fix.to.path)}; run ${action('verify', '--drift', '--fix')}`
          : problem.help,
      subjects: [],
      only: false,
      group: { key: problem.detail ?? '', message: (count) => `${count} links to ${problem.detail} lead nowhere` },
    }),
  );
}
