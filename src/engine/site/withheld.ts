import { unique } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { folderOf, foldersAbove, isWithin, joinPath, nameOf } from '../../base/paths.js';
import { listed, plural } from '../../base/prose.js';
import { Notes } from '../../base/remedy.js';
import { formatOf, PARSED_EXTENSION } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import { isMarkedAsDraft } from '../../record/draft-mark.js';
import type { Exposure } from '../../repo/git/exposure.js';
import { textsIn } from '../../repo/tree.js';
import { Scope } from '../read/scope.js';
import { readVersion, type Version } from '../read/versions.js';
import type { Run } from '../run.js';

// Decides which files are withheld from the site. Not even their names are published.

type WithholdingReason = 'untracked' | 'draft' | 'filtered' | 'scrambled' | 'other log';
export type Withheld = ReadonlyMap<string, WithholdingReason>;

/** Jekyll treats every file in `_drafts` as a draft, without any marker in the file. */
const DRAFTS_FOLDER = /(?:^|\/)_drafts\//;
/** Matches a file extension and any language code before it, as in `.de.md`. */
export const ENDINGS = /(?:\.[a-z-]{2,5})?\.\w+$/i;

/**
 * If only some folders are published, returns the logs found without that limit: with the
 * config's `dirs`, and with none.
 */
export async function widerLogs(run: Run, { tree }: Version): Promise<LogSet[]> {
  const wider: LogSet[] = [];
  for (const dirs of new Set([run.settings.dirs, undefined])) {
    if (dirs === run.scope.dirs) continue;
    const scope = new Scope({ ...run.settings, dirs });
    wider.push((await readVersion({ ...run, scope, logsByTree: new WeakMap(), notes: new Notes() }, tree)).logs);
  }
  return wider;
}

/**
 * The translations and attachments of withheld records. They are withheld too, since their paths
 * contain the record's name.
 */
function namedAfter({ records, byPath, tree }: LogSet, withheld: Withheld): [string, WithholdingReason][] {
  const owners = new Map(
    records.flatMap(({ path, name }) => {
      const reason = withheld.get(path);
      const base = nameOf(path).startsWith(name.stem) ? joinPath(folderOf(path), name.stem) : folderOf(path);
      return reason && name.slug ? [[base, reason] as const] : [];
    }),
  );
  return [...(owners.size ? tree.files.keys() : [])].flatMap((path): [string, WithholdingReason][] => {
    const bases = [path.replace(ENDINGS, ''), ...foldersAbove(path)];
    const reason = bases.map((base) => owners.get(base)).find(Boolean);
    return reason && !byPath.has(path) ? [[path, reason]] : [];
  });
}

/**
 * The files in the folders of logs that were not chosen. If such a folder also contains a chosen log, returns only
 * the other log's documents.
 */
function ofOtherLogs(wider: readonly LogSet[], chosen: readonly string[]): string[] {
  return wider
    .flatMap(({ roots, read, absent, tree }) => {
      const apart = roots.filter((root) => !chosen.some((dir) => isWithin(dir, root)));
      const within = (paths: string[], folders: string[]): string[] =>
        paths.filter((path) => folders.some((folder) => isWithin(path, folder)));
      return [...within([...read.keys(), ...absent], roots), ...within([...tree.files.keys()], apart)];
    })
    .filter((path) => !chosen.some((dir) => isWithin(path, dir)));
}

export function withheldFiles(
  { scope }: Run,
  { tree, logs }: Version,
  wider: readonly LogSet[],
  { untracked, filtered, scrambled }: Exposure,
  withDrafts: boolean,
): Withheld {
  const { files, opaque } = logs.tree;
  const paths = withDrafts ? [] : [...files.keys()];
  const drafts = paths.filter((path) => DRAFTS_FOLDER.test(path));
  const documents = paths.filter((path) => PARSED_EXTENSION.test(path) && !opaque.has(path) && !untracked.has(path));
  for (const [path, text] of textsIn(tree, documents, LIMITS.recordBytes))
    if (isMarkedAsDraft(text, formatOf(path))) drafts.push(path);
  // If a file has several reasons, the last one in this list wins.
  const reasons = new Map<string, WithholdingReason>([
    ...drafts.map((path) => [path, 'draft'] as const),
    ...(withDrafts ? [] : [...untracked]).map((path) => [path, 'untracked'] as const),
    ...scrambled.map((path) => [path, 'scrambled'] as const),
    ...[...filtered.keys()].map((path) => [path, 'filtered'] as const),
    ...ofOtherLogs(wider, scope.dirs ?? []).map((path) => [path, 'other log'] as const),
  ]);
  return new Map([...namedAfter(logs, reasons), ...reasons]);
}

/** Notes that say how many of these files were left out, and why. `noun` names one of them, such as "record". */
export function withheldNotes(
  paths: readonly string[],
  noun: string,
  withheld: Withheld,
  { filtered }: Exposure,
): string[] {
  const drafts = paths.filter((path) => withheld.get(path) === 'draft' || withheld.get(path) === 'untracked');
  const secret = paths.filter((path) => withheld.get(path) === 'filtered');
  const scrambled = paths.filter((path) => withheld.get(path) === 'scrambled');
  const filters = listed(unique(secret.map((path) => `\`${filtered.get(path)}\``)));
  return [
    drafts.length &&
      `left out ${plural(drafts.length, noun)}, untracked or marked as a draft, which --drafts would publish: ${listed(drafts)}`,
    secret.length &&
      `left out ${plural(secret.length, noun)}, which the git filter ${filters} may encrypt: ${listed(secret)}`,
    scrambled.length &&
      `left out ${plural(scrambled.length, noun)}, whose copy in git may be encrypted, since it is nothing like the file on disk (\`git add --renormalize\` stores a file as it is): ${listed(scrambled)}`,
  ].flatMap((note) => note || []);
}
