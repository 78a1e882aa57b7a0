import type { SiteOptions } from '../../site/site.js';
import { readLogs } from '../read/versions.js';
import type { Run } from '../run.js';
import { buildSite, type Sink } from './build.js';
import { publicationOf } from './publication.js';

/** Writes the pages of what may be published, and says how many records that is. */
export async function publishSite(run: Run, options: SiteOptions & { drafts?: boolean }, write: Sink): Promise<number> {
  const whole = await readLogs(run);
  const version = await publicationOf(run, whole, run.repo.exposureOf(whole.tree), options.drafts ?? false);
  if (!run.repo.history) run.notes.add('this folder is not in git, so every file counts as tracked');
  await buildSite(run, version, options, write);
  return version.logs.records.length;
}
