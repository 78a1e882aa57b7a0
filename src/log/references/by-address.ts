import { only } from '../../base/collections.js';
import { cleanPath, folderOf, joinPath, nameOf } from '../../base/paths.js';
import { LABEL_URL_PREFIX } from '../../formats/inline.js';
import { PARSED_EXTENSION } from '../../formats/registry.js';
import { nameAtPath, parseName } from '../../languages/record-name.js';
import { pagePath, pathOfUrl } from '../../languages/references.js';
import type { Catalogue, DecisionRecord } from '../model.js';
import { type BrokenLink, resolveLink, spellings } from './links.js';
import { citedRecord, noRecord, type Resolution, toRecord, toSeveral } from './resolution.js';

// Resolves links, and paths that are written as plain text.

/**
 * Matches the start of a file's URL on GitHub, GitLab, Bitbucket or Gitea. Captures `/owner/name` and the branch or
 * commit.
 */
const ON_A_FORGE =
  /^(?:https?:)?\/\/(?:raw\.githubusercontent\.com(\/[^/]+\/[^/]+)|[^/]+(\/.+?)\/(?:-\/)?(?:blob|tree|raw|edit|blame|src(?:\/branch)?))\/([^/]+)\//i;
/** Matches a ref that names a fixed version, such as a commit hash or a version tag, and not a branch. */
const PINNED = /^(?:[\da-f]{7,64}|v?\d.*|commit|tag)$/i;

const FULL_REF_PREFIX = /\/refs\/(?:heads|tags)\//;

/** Parses the URL of a file on a forge (a hosting service such as GitHub). Undefined for any other URL. */
export function fileOnForge(
  url: string,
): { repository: string; ref: string; path: string; isPinned: boolean } | undefined {
  const address = url.replace(FULL_REF_PREFIX, '/');
  const [front, raw, shown = '', ref = ''] = ON_A_FORGE.exec(address) ?? [];
  if (front === undefined) return undefined;
  return { repository: (raw ?? shown).slice(1), ref, path: address.slice(front.length), isPinned: PINNED.test(ref) };
}

/** True if a name such as `shop` or `acme/shop` matches one of this clone's remotes. */
export function isOwnRepository({ remotes }: Catalogue, name: string): boolean {
  return remotes().some((remote) => remote.endsWith(`/${name.toLowerCase()}`));
}

/**
 * Resolves a web URL. `record` is the record with the same file name, if any. That alone is weak evidence, because many
 * repositories give their first record the same name.
 */
function byWebUrl(catalogue: Catalogue, url: string, record: DecisionRecord | undefined): Resolution {
  const { repository, path, isPinned } = fileOnForge(url) ?? {};
  const here = repository ? byPath(catalogue, '', `/${path}`) : undefined;
  if (
    repository &&
    here &&
    (here.path ?? (!here.broken && citedRecord(here))) &&
    isOwnRepository(catalogue, repository)
  )
    return { ...here, reason: 'it leads to that file in this repository', isPinned };
  if (!record) return noRecord('it leads to no record');
  if (!repository)
    return toRecord(record, false, "it leads to a website, and only the file name matches this record's");
  if (isOwnRepository(catalogue, repository))
    return toRecord(record, false, 'it leads to another folder of this repository');
  if (!catalogue.remotes().length)
    return toRecord(record, false, `no remote shows that ${repository} is this repository`);
  if (isOwnRepository(catalogue, nameOf(repository)))
    return toRecord(record, false, `${repository} is not a git remote, though this clone may be a fork of it`);
  return { ...toRecord(record, false, `it leads to ${repository}, which is not a git remote`), kind: 'foreign' };
}

function byBrokenLink(broken: BrokenLink): Resolution {
  const { likely, sure, log, path } = broken;
  if (likely)
    return {
      ...toRecord(likely, sure, `it leads nowhere, and its ${sure ? 'name' : 'name or number'} matches`),
      broken,
    };
  const number = nameAtPath(path).number ?? undefined;
  const isMissing = log && !log.byNumber.has(number ?? -1) && !log.reserved.has(number ?? -1);
  const nowhere = { ...noRecord('it leads nowhere'), broken };
  return isMissing ? { ...nowhere, kind: 'missing', certain: true, misses: { log, number } } : nowhere;
}

const WEB_URL = /^(?:https?:)?\/\//i;

export function byUrl(catalogue: Catalogue, from: string, url: string): Resolution {
  const target = resolveLink(catalogue, from, url);
  if (WEB_URL.test(url)) return byWebUrl(catalogue, url, target.kind === 'record' ? target.record : undefined);
  if (target.kind === 'elsewhere') return noRecord('it leads to no record', target.path);
  if (target.kind === 'broken') return byBrokenLink(target);
  const { record, exact } = target;
  // An Antora link such as `billing::page` names a component, which may be in another repository.
  const [, component] = /^([\w-]+):[\w-]*:(?!\/)/.exec(url) ?? [];
  if (component && !`/${record.path}`.includes(`/${component}/`) && !isOwnRepository(catalogue, component))
    return toRecord(record, false, `it is a page of the component ${component}, which may be another repository's`);
  const byName = `only its ${url.startsWith(LABEL_URL_PREFIX) ? 'label' : 'name'} matches the record's`;
  return toRecord(record, exact, exact ? 'it leads to the record' : byName);
}

const asPage = (path: string): string => `/${pagePath(path).replace(PARSED_EXTENSION, '')}/`.normalize().toLowerCase();

/**
 * Resolves the last part of a record's path, which may be only its file name. The path may continue into the record's
 * own folder.
 */
function byEnding(catalogue: Catalogue, written: string): Resolution | undefined {
  const parts = pagePath(written).split('/');
  const named = parts.findLastIndex((part) => parseName(part).kind !== 'bare');
  const name = parseName(parts.at(named) ?? '');
  const namesakes = spellings(name.stem.toLowerCase())
    .map((stem) => catalogue.byStem().get(stem))
    .find(Boolean);
  if (!namesakes) return undefined;
  const ending = asPage(parts.slice(parts[0] ? 0 : 1, named + 1 || undefined).join('/'));
  const fitting = namesakes.filter(({ path }) => asPage(path).includes(ending));
  const record = only(fitting) ?? only(namesakes);
  if (!record) return toSeveral(fitting.length ? fitting : namesakes, 'several records have that name');
  if (!fitting.length) return toRecord(record, false, 'the record is in another folder');
  // A name without a number, such as `caching.md`, is certain only with its folder, or if no other file has that name.
  const isOnlyOne =
    (name.kind !== 'bare' && name.slug !== '') || parts.length > 1 || catalogue.fileNamed(written) !== undefined;
  return toRecord(record, isOnlyOne, isOnlyOne ? 'it names the record' : 'other files have that name too');
}

/**
 * Resolves a path written as text, as in a code comment. It may be relative to the file or to the root, start with the
 * repository's name, or be only the end of a path.
 */
export function byPath(catalogue: Catalogue, from: string, file: string): Resolution {
  const written = pathOfUrl(file);
  const [top = '', ...below] = written.split('/');
  const startsAtRoot =
    top === '' || (below.length > 1 && catalogue.byPath.has(below.join('/')) && isOwnRepository(catalogue, top));
  const path = [joinPath(folderOf(from), written), startsAtRoot ? below.join('/') : written]
    .flatMap((reading) => spellings(cleanPath(reading || '.')))
    .find((reading) => catalogue.tree.files.has(reading));
  const record = catalogue.byPath.get(path ?? '');
  if (path)
    return record ? toRecord(record, true, 'it is the path of the record') : noRecord('it is another file', path);
  if (/^\.\.?\//.test(written)) return byUrl(catalogue, from, written);
  const named = byEnding(catalogue, written);
  if (named) return named;
  const bySlug = only(catalogue.bySlug().get(written.toLowerCase()));
  if (bySlug) return toRecord(bySlug, false, "it is the record's name without its number");
  const linked = written.includes('/') ? byUrl(catalogue, from, written.replace(/^\/*/, '/')) : undefined;
  if (linked?.broken?.log) return linked;
  // An attachment's path may be relative to a folder that only a site's config names, so look for the file by its name.
  const other = parseName(nameOf(written)).kind === 'bare' ? undefined : catalogue.fileNamed(nameOf(written));
  return noRecord('it is not a record', other?.endsWith(written) ? other : undefined);
}
