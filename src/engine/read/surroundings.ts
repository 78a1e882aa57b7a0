import { once } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { isWithin } from '../../base/paths.js';
import { Notes } from '../../base/remedy.js';
import { READ_FORMAT } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import type { Discovery } from '../../log/discovery/candidates.js';
import { notablePaths } from '../../log/file-kinds.js';
import type { Surroundings } from '../../log/model.js';
import { sectionNumbers } from '../../record/references/scan.js';
import type { Tree } from '../../repo/tree.js';
import type { Run } from '../run.js';
import { sourceTexts } from './sources.js';

/** Near the top of the repository, or named for decisions. Reading every page would slow each check. */
const MAY_KEEP_DECISIONS = /^[^/]*(?:\/[^/]*)?$|(?:decision|adr|architect|design)[^/]*$/i;
const LINE_OPENS_WITH_ID = /^[\W\d]{0,20}adr\W{0,2}\d/im;

function sectionPages(run: Run, tree: Tree, { candidates, templates }: Discovery): Map<number, string> {
  const roots = [...new Set(candidates.map(({ root }) => root))];
  const paths = [...notablePaths(tree.list())].filter(
    (path) =>
      READ_FORMAT.test(path) &&
      (MAY_KEEP_DECISIONS.test(path) || roots.some((root) => root !== '' && isWithin(path, root))) &&
      nameAtPath(path).kind === 'bare' &&
      !templates.some((template) => template.path === path) &&
      run.scope.isOwnFile(path),
  );
  const pages = new Map<number, string>();
  for (const [path, text] of sourceTexts({ ...run, notes: new Notes() }, tree, paths, LIMITS.sourceBytes))
    for (const number of LINE_OPENS_WITH_ID.test(text) ? sectionNumbers(path, text) : []) pages.set(number, path);
  return pages;
}

/** What the resolver may ask about the rest of the repository. Most checks ask neither. */
export function surroundingsOf(run: Run, tree: Tree, found: Discovery): Surroundings {
  return {
    remotes: once(() => run.repo.history?.hostedAt() ?? []),
    sectionPages: once(() => sectionPages(run, tree, found)),
  };
}
