import { nearest } from '../../base/nearest.js';
import { linkedPath, nameOf } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { formatOf, PAGE_ENDING, PARSED_EXTENSION } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { fragmentOf, isExternalUrl, pagePath, pathOfUrl } from '../../languages/references.js';
import { anchorsIfFragmentMissing } from '../../log/anchors.js';
import type { DecisionRecord, IndexPage, LogSet } from '../../log/model.js';
import { type BrokenLink, resolveLink } from '../../log/references/links.js';
import type { LinkFact } from '../../record/facts.js';
import { causes, placeIn } from '../problem-parts.js';
import type { EarlierVersion, Problem } from '../rule.js';

/** A file whose links are checked. */
export type LinkingPage = DecisionRecord | Pick<IndexPage, 'path' | 'facts'>;
/** A problem with a link, without its location. */
export type LinkFault = Omit<Problem, 'at' | 'subjects'>;

/** A link such as `../../issues/12`, which is relative to the file's web address on GitHub or GitLab. */
const RELATIVE_ISSUE_LINK = /^(?:\.\.\/)+(?:-\/)?(?:issues|pulls?|merge_requests|discussions)\/\d+\/?$/;

const pageOf = (url: string): string => pagePath(url).replace(PARSED_EXTENSION, '');

/** True if the page already had this dead link in the earlier version, with another extension or as a full URL. */
function wasRespelled({ logs, pathBefore }: EarlierVersion, from: LinkingPage, url: string, target: string): boolean {
  const path = pathBefore(from.path);
  const { links = [] } = logs.read.get(path)?.facts ?? {};
  const isAddress = (old: LinkFact): boolean => isExternalUrl(old.url) && pathOfUrl(old.url).endsWith(`/${target}`);
  if (target.includes('/') && !logs.tree.files.has(target) && links.some(isAddress)) return true;
  const alike = links.filter((old) => pageOf(old.url) === pageOf(url));
  return (
    alike.length > 0 && alike.every((old) => old.url !== url && resolveLink(logs, path, old.url).kind === 'broken')
  );
}

export function missingFileFault(
  logs: LogSet,
  from: LinkingPage,
  { url, isLabel }: Pick<LinkFact, 'url' | 'isLabel'>,
  target: BrokenLink,
): LinkFault {
  const { path, log, likely, sure } = target;
  const isMarked = !('log' in from) && Boolean(from.facts.index?.marked);
  const meant = likely?.path ?? logs.fileNamed(nameOf(path));
  const suggestion = isLabel
    ? 'that is the label of a link definition, so put it in square brackets instead of parentheses'
    : meant && `it probably means ${formatOf(from.path).write.pathTo(from.path, meant)}`;
  const lastResort = RELATIVE_ISSUE_LINK.test(pathOfUrl(url))
    ? 'if it means an issue or a pull request, write its full web address'
    : 'correct the link, or add the file';
  const fixable = likely !== undefined && sure;
  const isByNumber = likely?.number === nameAtPath(path).number;
  const isByName = likely?.name.slug !== '' && likely?.name.slug.toLowerCase() === nameAtPath(path).slug.toLowerCase();
  const reason = !isByName
    ? 'only the number in the link matches a record, and the name does not'
    : isByNumber
      ? 'the record with that name may belong to another log'
      : "the link has one record's number and another's name";
  return {
    message: `the link to ${url} leads nowhere`,
    help: fixable
      ? remedy`${suggestion ?? ''}; run ${action('verify', '--fix')}`
      : (suggestion ?? (isMarked ? remedy`run ${action('index', '--write')}` : lastResort)),
    detail: nameOf(path),
    causes: log ? [causes.citation(from.path, nameAtPath(path).number ?? url), causes.citation(from.path, path)] : [],
    isMinor: !log,
    restsOn: {
      guess: PAGE_ENDING.test(path) && !PARSED_EXTENSION.test(pathOfUrl(url)) && 'the site may redirect that address',
    },
    ...(!log && { wasIn: (earlier: EarlierVersion) => wasRespelled(earlier, from, url, path) }),
    ...(!fixable && !isLabel && { deadLink: { url, path } }),
    fix: fixable
      ? { kind: 'relink', path: from.path, url, to: likely }
      : isMarked
        ? { kind: 'index' }
        : likely && { kind: 'undecided', reason },
  };
}

function missingAnchor(logs: LogSet, from: LinkingPage, url: string, path: string): LinkFault | undefined {
  const anchors = url.includes('#') && !isExternalUrl(url) ? anchorsIfFragmentMissing(logs, path, url) : undefined;
  if (!anchors) return undefined;
  const fragment = fragmentOf(url);
  const words = new Set(fragment.split(/[-_]+/));
  const alike = anchors.slice(0, 300).filter((anchor) => anchor.split(/[-_]+/).some((word) => word && words.has(word)));
  const likely = nearest(fragment, alike);
  return {
    message: `the link to ${url} leads to no heading of ${path === from.path ? 'its own file' : nameOf(path)}`,
    help: likely ? `the nearest one is #${likely}` : 'correct the part after the `#`, or remove it',
    related: path === from.path ? [] : [{ path, message: 'the file that it leads to' }],
    detail: `#${fragment}`,
    isMinor: true,
    // Plug-ins of a site generator can add anchors that we cannot see, so a check of the whole log skips this.
    only: logs.sites().size > 0 && 'at the change',
  };
}

/** The dots that remain of `..\..\` after Markdown has read each `\.` as an escaped dot. */
const RUN_OF_PARENTS = /^\.?(?:\.\.)+(?=\\)/;

/**
 * Reports a link that has backslashes and would work with slashes. It may open in an editor on Windows, but it is dead
 * on the web.
 */
export function backslashFault(logs: LogSet, from: LinkingPage, url: string): LinkFault | undefined {
  if (!/^[^#?]*(?:\\|%5c)/i.test(url) || isExternalUrl(url)) return undefined;
  const meant = url
    .replace(/^[^#?]*/, (path) => path.replace(/%5c/gi, '\\'))
    .replace(
      RUN_OF_PARENTS,
      (dots) =>
        (dots.length % 2 ? './' : '') +
        Array(dots.length >> 1)
          .fill('..')
          .join('/'),
    )
    .replace(/^[^#?]*/, (path) => path.replace(/\\+/g, '/'));
  const target = resolveLink(logs, from.path, meant);
  if (target.kind === 'broken') return undefined;
  const file = target.kind === 'record' ? target.record.path : target.path;
  const path = linkedPath(from.path, pathOfUrl(meant));
  if (!file && !logs.folders().has(path)) return undefined;
  return {
    message: `the link to ${url} has a backslash, so it leads nowhere on the web`,
    help: `write ${meant}`,
    detail: `backslash ${nameOf(path)}`,
    isMinor: true,
    fix: file === path ? { kind: 'relink', path: from.path, url, to: { path } } : undefined,
  };
}

export function checkLink(
  logs: LogSet,
  from: LinkingPage,
  link: LinkFact,
  isForSite: () => boolean,
): LinkFault | undefined {
  const { url } = link;
  const misspelled = backslashFault(logs, from, url);
  if (misspelled) return misspelled;
  const target = resolveLink(logs, from.path, url);
  if (target.kind === 'broken') return missingFileFault(logs, from, link, target);
  if (target.kind === 'elsewhere')
    return target.path === undefined ? undefined : missingAnchor(logs, from, url, target.path);
  const { record, exact, isDead } = target;
  if (isDead && !isForSite()) {
    const asFile = { kind: 'broken', path: record.name.stem, log: undefined, likely: record, sure: true } as const;
    // Another repository may build a site in which this link works, so a check of the whole log skips an exact match.
    return { ...missingFileFault(logs, from, link, asFile), only: exact && 'at the change' };
  }
  return missingAnchor(logs, from, url, record.path);
}

/** Runs `check` on the links. Returns one problem for each bad URL, with its later occurrences under `related`. */
export function linkProblemsIn(
  from: LinkingPage,
  links: readonly LinkFact[] | undefined,
  check: (link: LinkFact) => LinkFault | undefined,
): Problem[] {
  let byUrl: Map<string, Problem> | undefined;
  for (const link of links ?? []) {
    const first = byUrl?.get(link.url);
    first?.related?.push({ ...placeIn(from, link), message: 'the same link' });
    const fault = first ? undefined : check(link);
    if (!fault) continue;
    const problem = { related: [], ...fault, at: placeIn(from, link) };
    byUrl = (byUrl ?? new Map<string, Problem>()).set(link.url, problem);
  }
  return byUrl ? [...byUrl.values()] : [];
}
