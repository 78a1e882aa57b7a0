import { nearest } from '../../base/nearest.js';
import { nameOf, relativePath } from '../../base/paths.js';
import { action, remedy } from '../../base/remedy.js';
import { nameAtPath } from '../../languages/record-name.js';
import { fragmentOf, isExternalUrl } from '../../languages/references.js';
import { anchorsMissed } from '../../log/anchors.js';
import type { DecisionRecord, IndexPage, LogSet } from '../../log/model.js';
import { type BrokenLink, resolveLink } from '../../log/references/links.js';
import type { Link } from '../../record/facts.js';
import { causes, placeIn } from '../parts.js';
import type { Problem } from '../rule.js';

export type Page = DecisionRecord | Pick<IndexPage, 'path' | 'facts'>;
export type Fault = Omit<Problem, 'at' | 'subjects'>;

export function missingFile(
  logs: LogSet,
  from: Page,
  { url, isLabel }: Pick<Link, 'url' | 'isLabel'>,
  target: BrokenLink,
): Fault {
  const { path, log, likely, sure } = target;
  const isMarked = !('log' in from) && Boolean(from.facts.index?.marked);
  const meant = likely?.path ?? logs.fileNamed(nameOf(path));
  const suggestion = isLabel
    ? 'it is the label of a definition, so put it in square brackets'
    : meant && `it probably means ${relativePath(from.path, meant)}`;
  const fixable = likely !== undefined && sure;
  const isByNumber = likely?.number === nameAtPath(path).number;
  const isByName = likely?.name.slug !== '' && likely?.name.slug.toLowerCase() === nameAtPath(path).slug.toLowerCase();
  const reason = !isByName
    ? 'only its number says what it means'
    : isByNumber
      ? 'the record of that name may be of another log'
      : "the link has one record's number and another's name";
  return {
    message: `the link to ${url} leads nowhere`,
    help: fixable
      ? remedy`${suggestion ?? ''}; run ${action('verify', '--fix')}`
      : (suggestion ?? (isMarked ? remedy`run ${action('index', '--write')}` : 'correct the link, or add the file')),
    detail: nameOf(path),
    causes: log ? [causes.citation(from.path, nameAtPath(path).number ?? url), causes.citation(from.path, path)] : [],
    isMinor: !log,
    ...(!fixable && !isLabel && { deadLink: { url, path } }),
    fix: fixable
      ? { kind: 'relink', path: from.path, url, to: likely }
      : isMarked
        ? { kind: 'index' }
        : likely && { kind: 'undecided', reason },
  };
}

function missingAnchor(logs: LogSet, from: Page, url: string, path: string): Fault | undefined {
  const anchors = url.includes('#') && !isExternalUrl(url) ? anchorsMissed(logs, path, url) : undefined;
  if (!anchors) return undefined;
  const fragment = fragmentOf(url);
  const words = new Set(fragment.split(/[-_]+/));
  const alike = anchors.slice(0, 300).filter((anchor) => anchor.split(/[-_]+/).some((word) => word && words.has(word)));
  const likely = nearest(fragment, alike);
  return {
    message: `the link to ${url} leads to no heading of ${path === from.path ? 'its own file' : nameOf(path)}`,
    help: likely ? `the nearest one is #${likely}` : 'correct the part after the `#`, or take it off',
    related: path === from.path ? [] : [{ path, message: 'the file that it leads to' }],
    detail: `#${fragment}`,
    isMinor: true,
    // A generator's plug-ins make anchors of their own.
    only: logs.sites().size > 0 && 'at the change',
  };
}

export function checkLink(logs: LogSet, from: Page, link: Link, isForSite: () => boolean): Fault | undefined {
  const { url } = link;
  const target = resolveLink(logs, from.path, url);
  if (target.kind === 'broken') return missingFile(logs, from, link, target);
  if (target.kind === 'elsewhere')
    return target.path === undefined ? undefined : missingAnchor(logs, from, url, target.path);
  const { record, exact, isDead } = target;
  if (isDead && !isForSite()) {
    const asFile = { kind: 'broken', path: record.name.stem, log: undefined, likely: record, sure: true } as const;
    // A site may yet be built from the log, elsewhere.
    return { ...missingFile(logs, from, link, asFile), only: exact && 'at the change' };
  }
  return missingAnchor(logs, from, url, record.path);
}

/** One problem for each address, at its first place. */
export function faultsAmong(
  from: Page,
  links: readonly Link[] | undefined,
  check: (link: Link) => Fault | undefined,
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
