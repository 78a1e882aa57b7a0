import { addTo, memoize, once } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { isWithin } from '../../base/paths.js';
import { matchesIn } from '../../base/patterns.js';
import { Notes } from '../../base/remedy.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { MAY_KEEP_DECISIONS } from '../../languages/en/name-words.js';
import { nameAtPath } from '../../languages/record-name.js';
import type { Discovery } from '../../log/discovery/candidates.js';
import { documentPaths } from '../../log/file-kinds.js';
import type { RepositoryContext } from '../../log/model.js';
import { ID_OPENING } from '../../record/references/may-cite.js';
import { sectionNumbers } from '../../record/references/scan.js';
import type { Tree } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { sourceTexts } from './sources.js';

const LINE_OPENS_WITH_ID = new RegExp(String.raw`^[\W\d_]{0,20}${ID_OPENING}(\d+)`, 'gim');

/**
 * Returns a function that finds the page with a section for a number, such as "ADR-7". A page is parsed only if one of
 * its lines starts with that id.
 */
function sectionFinder(
  run: Run,
  tree: Tree,
  { candidates, templates }: Discovery,
  parsed: Set<string>,
): RepositoryContext['sectionPage'] {
  const roots = [...new Set(candidates.map(({ root }) => root))];
  const paths = [...documentPaths(tree.list())].filter(
    (path) =>
      PARSED_EXTENSION.test(path) &&
      (MAY_KEEP_DECISIONS.test(path) || roots.some((root) => root !== '' && isWithin(path, root))) &&
      nameAtPath(path).kind === 'bare' &&
      !templates.some((template) => template.path === path) &&
      run.scope.isOwnFile(path),
  );
  const pages = new Map<number, { path: string; numbers(): number[] }[]>();
  for (const [path, text] of sourceTexts({ ...run, notes: new Notes() }, tree, paths, LIMITS.sourceBytes)) {
    const numbers = once(() => {
      parsed.add(path);
      return sectionNumbers(path, text);
    });
    for (const [, digits] of matchesIn(text, LINE_OPENS_WITH_ID)) addTo(pages, Number(digits), { path, numbers });
  }
  return memoize((number) => pages.get(number)?.findLast(({ numbers }) => numbers().includes(number))?.path);
}

/**
 * What the reference resolver may need to know about the rest of the repository. Loaded lazily, as
 * most checks need none of it.
 */
export function surroundingsOf(run: Run, tree: Tree, found: Discovery): RepositoryContext {
  const parsedPages = new Set<string>();
  const sections = once(() => sectionFinder(run, tree, found, parsedPages));
  return {
    remotes: once(() => run.repo.history?.hostedAt() ?? []),
    sectionPage: (number) => sections()(number),
    parsedPages,
    externals: run.externals(),
  };
}
