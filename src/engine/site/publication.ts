import { decode } from '../../base/encoding.js';
import { UserError } from '../../base/errors.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { buildCatalogue } from '../../log/catalogue.js';
import type { CandidateFile } from '../../log/discovery/candidates.js';
import type { FileTree, LogSet } from '../../log/model.js';
import { withSupersessions } from '../../log/supersessions.js';
import type { Exposure } from '../../repo/git/exposure.js';
import type { Tree } from '../../repo/tree.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { localDay } from '../today.js';
import { publicTextMaker } from './shown-text.js';
import { type Withheld, widerLogs, withheldFiles, withheldNotes } from './withheld.js';

/** A version that contains only what may be published. Pages are built from it, so they cannot reveal the rest. */
export interface Publication extends Version {
  /** The full version, including withheld files. Used to resolve links and to find what is in force. */
  whole: Version;
  /** The logs that are found without the command's or the config's choice of folders. See `widerLogs`. */
  wider: LogSet[];
  withheld: Withheld;
  exposure: Exposure;
  /** The withheld files that the pages rendered so far link to. */
  missed: Set<string>;
}

function publicTree({ tree, logs }: Version, withheld: Withheld, show: (path: string, text: string) => string): Tree {
  const paths = [...logs.tree.files.keys()].filter((path) => !withheld.has(path));
  // Leave the content ids empty, so that facts are read from the shown text and not taken from
  // the cache of the original.
  const files = new Map(paths.map((path) => [path, '']));
  const listing: FileTree = { files, opaque: logs.tree.opaque };
  return {
    kind: tree.kind,
    list: () => listing,
    *read(wanted, mostBytes) {
      for (const { path, content } of tree.read(
        wanted.filter((path) => files.has(path)),
        mostBytes,
      )) {
        const text = Buffer.isBuffer(content) && PARSED_EXTENSION.test(path) ? decode(content)?.text : undefined;
        const shown = text && show(path, text);
        yield { path, content: shown === undefined || shown === text ? content : Buffer.from(shown) };
      }
    },
    file: () => 'absent',
    pathsIn: () => [],
    search: () => ({ paths, isComplete: true }),
  };
}

/**
 * Reads the logs of the public tree. Each file keeps its role from the full tree, so that a translation cannot take the
 * place of a withheld record.
 */
async function publicLogs(run: Run, whole: Version, tree: Tree): Promise<LogSet> {
  const found = run.scope.discover(whole.tree);
  const isPublic = ({ path }: CandidateFile): boolean => tree.list().files.has(path);
  const kept = {
    ...found,
    candidates: found.candidates.filter((file) => isPublic(file) && whole.logs.byPath.has(file.path)),
    // A withheld record keeps its number reserved, so that the number cannot resolve to another record.
    unread: [...found.unread, ...found.candidates.filter((file) => !isPublic(file))],
    indexPages: found.indexPages.filter(isPublic),
    templates: found.templates.filter(isPublic),
    navigations: [],
  };
  const read = await run.facts.read(tree, kept);
  return withSupersessions(
    buildCatalogue(tree.list(), kept, read, run.settings.statuses, whole.logs, whole.logs.byPath),
    localDay(),
  );
}

/** Builds the version that may be published. Throws if no record is left. */
export async function publicationOf(
  run: Run,
  whole: Version,
  exposure: Exposure,
  withDrafts: boolean,
): Promise<Publication> {
  const wider = await widerLogs(run, whole);
  const withheld = withheldFiles(run, whole, wider, exposure, withDrafts);
  const missed = new Set<string>();
  const tree = publicTree(whole, withheld, publicTextMaker(whole.logs, wider, withheld, exposure.vaults, missed));
  const logs = await publicLogs(run, whole, tree);
  const notes = withheldNotes([...whole.logs.byPath.keys()], 'record', withheld, exposure);
  if (!logs.records.length) throw new UserError('no record may be published, so nothing was written', notes.join('; '));
  run.notes.add(...notes);
  return { tree, logs, whole, wider, withheld, exposure, missed };
}
