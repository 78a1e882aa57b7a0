import { groupBy, once, only } from '../../base/collections.js';
import { folderOf, isWithin, linkedPath, nameOf } from '../../base/paths.js';
import { LABEL_URL_PREFIX } from '../../formats/inline.js';
import { linksByPage, PARSED_EXTENSION } from '../../formats/registry.js';
import { isExternalUrl, pathOfUrl } from '../../languages/references.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { resolveReference } from '../../log/references/resolve.js';
import { IMAGE } from '../images.js';
import type { SitePlan } from '../site.js';
import { imageFinder } from './image-paths.js';

/**
 * What a link leads to. A `page` is a document in a log's folder that is not a record. A `file` is any other file or
 * folder in the repository. A `withheld` file exists, but is not published.
 */
export type SiteLinkTarget =
  | { kind: 'record'; record: DecisionRecord; anchor?: string }
  | { kind: 'page' | 'image' | 'file' | 'withheld'; path: string }
  | { kind: 'web'; url: string }
  | { kind: 'log' | 'nowhere' };

export type TargetFinder = (from: string, url: string) => SiteLinkTarget;

const ON_THE_WEB = /^(?:https?:\/\/|mailto:|tel:|\/\/)/i;

/**
 * Returns a function that resolves a link within the repository. An `ignored` file is never copied as a page or image.
 */
function repositoryFinder(logs: LogSet, ignored: ReadonlySet<string>): TargetFinder {
  const { files, opaque } = logs.tree;
  const findImage = imageFinder(logs);
  const byName = once(() => groupBy(files.keys(), nameOf));
  const byAnchor = once(() => {
    const anchors = logs.records.flatMap((record) =>
      (record.facts.anchors ?? '').split('|').map((anchor) => ({ anchor, record })),
    );
    return groupBy(anchors, ({ anchor }) => anchor);
  });

  /**
   * Finds a file by the end of its path, because a site generator may keep pages in a folder that only its config
   * names.
   */
  const byEnding = (from: string, written: string): string | undefined => {
    const ending = `/${written.replace(/^(?:.*[:$])?\/?/, '')}`;
    const fitting =
      byName()
        .get(nameOf(ending))
        ?.filter((path) => `/${path}`.endsWith(ending)) ?? [];
    return (
      only(fitting) ??
      only(fitting.filter((path) => isWithin(from, folderOf(folderOf(`${path.slice(0, -ending.length)}/`)))))
    );
  };

  const atPath = (path: string): SiteLinkTarget => {
    if (opaque.has(path) || ignored.has(path)) return { kind: 'file', path };
    const isPage = PARSED_EXTENSION.test(path) && logs.logs.some(({ root }) => isWithin(path, root));
    return { kind: IMAGE.test(path) ? 'image' : isPage ? 'page' : 'file', path };
  };

  return (from, url) => {
    const found = resolveReference(logs, from, { url });
    // A link that is pinned to a commit means that version, so it stays a web link. A local link may be an uncertain
    // match, as long as it is not broken.
    const [record] =
      found.kind === 'record' && !found.isPinned && (found.certain || !(found.broken || ON_THE_WEB.test(url)))
        ? found.records
        : [];
    if (record) return { kind: 'record', record };
    if (ON_THE_WEB.test(url))
      return { kind: 'web', url: url.replace(/^[a-z]*:|^(?=\/\/)/i, (scheme) => scheme.toLowerCase() || 'https:') };
    const written = pathOfUrl(url);
    if (IMAGE.test(written)) {
      const image = findImage(from, written);
      return image ? atPath(image) : { kind: 'nowhere' };
    }
    if (found.path) return atPath(found.path);
    if (url.startsWith(LABEL_URL_PREFIX)) {
      const labelled = only(byAnchor().get(url.slice(LABEL_URL_PREFIX.length).replaceAll(' ', '-')));
      return labelled ? { kind: 'record', ...labelled } : { kind: 'nowhere' };
    }
    const folder = linkedPath(from, written);
    if (logs.logs.some((log) => log.folder === folder)) return { kind: 'log' };
    if (logs.folders().has(folder)) return { kind: 'file', path: folder };
    const isForGenerator = linksByPage(from) ? !written.startsWith('.') : /^[/{]/.test(written) && !isExternalUrl(url);
    const path = isForGenerator ? byEnding(from, written.replace(/^\{\}/, '')) : undefined;
    return path ? atPath(path) : { kind: 'nowhere' };
  };
}

/**
 * Returns a function that resolves a link for the site. It searches the `whole` repository, and not only the published
 * files, so that a link to a withheld file is not mistaken for a link to a similar published one.
 */
export function targetFinder({ logs }: SitePlan, whole: LogSet, ignored: ReadonlySet<string>): TargetFinder {
  const find = repositoryFinder(whole, ignored);
  return (from, url) => {
    const target = find(from, url);
    if (target.kind === 'record') {
      const record = logs.byPath.get(target.record.path);
      return record ? { ...target, record } : { kind: 'withheld', path: target.record.path };
    }
    const isWithheld = 'path' in target && !logs.tree.files.has(target.path) && !logs.folders().has(target.path);
    return isWithheld ? { kind: 'withheld', path: target.path } : target;
  };
}
