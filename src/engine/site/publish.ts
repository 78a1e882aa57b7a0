import type { Assets, SiteOptions } from '../../site/site.js';
import { externalsNamed, requireExternal } from '../read/all-logs.js';
import { Scope } from '../read/scope.js';
import { readLogs } from '../read/versions.js';
import type { Run } from '../run.js';
import { buildSite, type Sink } from './build.js';
import { publicationOf } from './publication.js';

type Options = SiteOptions & { assets: Assets; drafts?: boolean };

async function publishOne(run: Run, options: Options, write: Sink): Promise<number> {
  const whole = await readLogs(run);
  const version = await publicationOf(run, whole, run.repo.exposureOf(whole.tree), options.drafts ?? false);
  await buildSite(run, version, options, write);
  return version.logs.records.length;
}

/**
 * Writes the site, and returns the number of records in each site folder. An external log may be private, so it is
 * published only if the command names it. If published with other logs, it gets its own site under `external/<name>/`.
 */
export async function publishSite(
  run: Run,
  options: Options,
  write: Sink,
): Promise<{ folder: string; records: number }[]> {
  const { externals, dirs } = externalsNamed(run, run.scope.dirs === run.settings.dirs ? [] : (run.scope.dirs ?? []));
  if (!run.repo.history) run.notes.add('this folder is not in git, so every file counts as tracked');
  if (!externals.length) return [{ folder: '', records: await publishOne(run, options, write) }];
  const own = { ...run, scope: new Scope(run.settings, dirs) };
  const sites = dirs.length ? [{ folder: '', records: await publishOne(own, options, write) }] : [];
  for (const external of externals) {
    const isAlone = externals.length + dirs.length === 1;
    const folder = isAlone ? '' : `external/${external.name}/`;
    const { title = external.name, sourceUrl } = isAlone ? options : {};
    const theirs = { ...requireExternal(external).run, notes: run.notes };
    const records = await publishOne(theirs, { ...options, title, sourceUrl }, (path, content) =>
      write(folder + path, content),
    );
    sites.push({ folder, records });
  }
  return sites;
}
