import { decode } from '../../base/encoding.js';
import { SAVE_AS_UTF_8, UserError } from '../../base/errors.js';
import { type Template, templatesFor } from '../../edit/new/template.js';
import type { Format } from '../../formats/format.js';
import { formatOf } from '../../formats/registry.js';
import type { ToolLog } from '../../log/other-tools.js';
import type { Tree } from '../../repo/tree.js';
import type { Editor } from './editor.js';

function readTemplate(tree: Tree, path: string): Template {
  const [{ content } = {}] = tree.read([path]);
  const { text = '', isUnicode = true } = (Buffer.isBuffer(content) && decode(content)) || {};
  if (!isUnicode) throw new UserError(`${path} is not Unicode, so its letters may be copied wrongly`, SAVE_AS_UTF_8);
  return { path, text };
}

/** True for a listed file that is not a symbolic link. A link is refused because it may lead out of the repository. */
const isRegularFile = (tree: Tree, path: string): boolean =>
  tree.list().files.has(path) && !tree.list().opaque.has(path);

function configuredTemplate(tree: Tree, tools: readonly ToolLog[]): Template | undefined {
  const { template, config, isNextGen = false } = tools.find((tool) => tool.template !== undefined) ?? {};
  if (template === undefined) return undefined;
  if (!isRegularFile(tree, template))
    throw new UserError(
      `${config} names the template ${template}, which is not a regular file of the repository`,
      'correct `templates.custom`; a symbolic link, or a file that git ignores, is not read',
    );
  return { ...readTemplate(tree, template), namedBy: config, adrs: { isNextGen } };
}

interface TemplateDestination {
  folder: string;
  root: string;
  format: Format;
  tools: readonly ToolLog[];
}

/** Picks the first available template: the user's, the one in another tool's config, the log's, or the project's. */
export function chooseTemplate(
  { before, notes }: Editor,
  place: TemplateDestination,
  own?: Template,
): Template | undefined {
  const { folder, root, format, tools } = place;
  const named = own ?? configuredTemplate(before.tree, tools);
  if (named && formatOf(named.path) === format) return named;
  if (named) notes.add(`${named.path}, which ${named.namedBy} names, is not in the log's markup, and was not used`);
  const shared = tools.flatMap(({ sharedTemplate: path }) => (path && isRegularFile(before.tree, path) ? path : []));
  const path = [...templatesFor(before.logs, folder, root), ...shared].find((one) => formatOf(one) === format);
  return path === undefined ? undefined : readTemplate(before.tree, path);
}
