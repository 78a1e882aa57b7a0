import { withoutCredentials } from '../base/addresses.js';
import { catchUserError, needsGit, UserError } from '../base/errors.js';
import { listed } from '../base/prose.js';
import { hasSameContent } from '../log/identity.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord } from '../log/model.js';
import type { FetchedChange, FetchedLog } from '../report/fetched.js';
import { externalCitations } from './drift/watch-list.js';
import { traceLineage } from './moves/lineage.js';
import { externalsOf } from './read/externals.js';
import { policyFrom, trySettings } from './read/settings.js';
import { digestsOf } from './read/texts.js';
import type { Version } from './read/versions.js';
import type { External, Run } from './run.js';

// Fetches the external logs that have a `url`, and reports what changed in each.

const PARALLEL_FETCHES = 6;
const SHORT_ID = /^[\da-f]{7,39}$/;
const NEEDS_PROMPT = /terminal prompts disabled/;

interface FetchRequest {
  /** The names of the external logs to fetch. Empty means all of them. */
  names: readonly string[];
  /** True if a user is at the terminal, so git may ask for a password. */
  mayPrompt: boolean;
  progress(name: string, percent: number): void;
  done(result: FetchedLog): void;
}

function changesBetween(before: Version, now: Version): FetchedChange[] {
  const { former, removed } = traceLineage(before, now);
  const change = (kind: FetchedChange['kind'], record: DecisionRecord, from?: DecisionRecord): FetchedChange => ({
    kind,
    id: idOf(record),
    title: record.title,
    status: record.status,
    ...(from && { from: from.status }),
  });
  const written = now.logs.records.flatMap((record) => {
    const was = former.get(record);
    if (!was) return change('added', record);
    if (was.status !== record.status) return change('status', record, was);
    return hasSameContent(was, record) ? [] : change('edited', record);
  });
  return [...written, ...removed.map((record) => change('removed', record))];
}

function keysThatDiffer(before: Record<string, unknown>, now: Record<string, unknown>): string[] {
  return Object.keys({ ...before, ...now }).filter((key) => JSON.stringify(before[key]) !== JSON.stringify(now[key]));
}

/** Fetches one external log, and stores the updated log in `request.latest`. */
async function fetchOne(
  run: Run,
  external: External,
  request: FetchRequest & { latest: Map<string, External> },
  mayPrompt: boolean,
): Promise<FetchedLog> {
  const { name, source } = external;
  const { url = '', ref } = source;
  const earlier = external.open();
  const about = { name, url: withoutCredentials(url), ...(ref && { ref }), previous: earlier?.copy?.commit ?? null };
  const formerPolicy = policyFrom(run.repo, name, run.settings);
  try {
    const options = {
      interrupt: run.host?.interrupt,
      mayPrompt,
      progress: (percent: number) => request.progress(name, percent),
    };
    const copy = await run.repo.fetchExternal?.({ url, ref }, options);
    // `external` may have opened the copy from before the fetch, so create it again.
    const fetched = externalsOf(run).find((one) => one.name === name) ?? external;
    const later = fetched.open();
    const now = later?.version();
    if (source.dirs && !now?.logs.records.length) run.notes.add(`${name} has no records in ${source.dirs.join(', ')}`);
    // Read the log at once to fill the caches, so that the next commit and the next search are fast.
    if (fetched.logs()) request.latest.set(name, fetched);
    if (later && now) await digestsOf(later.run, now);
    const before = earlier && copy?.commit !== about.previous ? catchUserError(earlier.version) : undefined;
    const changes = now && before && !(before instanceof UserError) ? changesBetween(before, now) : [];
    const policy = earlier ? keysThatDiffer(formerPolicy, policyFrom(run.repo, name, run.settings)) : [];
    const records = now?.logs.records.length ?? 0;
    return { ...about, ok: true, commit: copy?.commit ?? null, records, changes, policy };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return {
      ...about,
      ok: false,
      commit: about.previous,
      records: 0,
      changes: [],
      policy: [],
      error: error.message + (SHORT_ID.test(ref ?? '') ? '; if `ref` is a commit, give its full id' : ''),
    };
  }
}

export async function fetchLogs(run: Run, request: FetchRequest): Promise<FetchedLog[]> {
  const all = run.externals().filter(({ source }) => source.url !== undefined);
  const unknown = request.names.find((name) => !all.some((one) => one.name === name));
  if (unknown !== undefined)
    throw new UserError(
      `no external log with a \`url\` is named ${unknown}`,
      all.length
        ? `the logs with a \`url\` are ${listed(
            all.map(({ name }) => name),
            10,
          )}`
        : undefined,
    );
  const wanted = all.filter(({ name }) => !request.names.length || request.names.includes(name));
  if (wanted.length && !run.repo.fetchExternal) throw needsGit('fetch', run.repo.root);
  const results = new Map<External, FetchedLog>();
  const latest = new Map(run.externals().map((external) => [external.name, external]));
  const queue = wanted.values();
  const needsPrompt = ({ error = '' }: FetchedLog): boolean => request.mayPrompt && NEEDS_PROMPT.test(error);
  const work = async (): Promise<void> => {
    for (const external of queue) {
      const result = await fetchOne(run, external, { ...request, latest }, false);
      results.set(external, result);
      if (!needsPrompt(result)) request.done(result);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_FETCHES }, work));
  // Retry the fetches that need a password one at a time, or the user could not tell which prompt is for which log.
  for (const [external, result] of results) {
    if (!needsPrompt(result)) continue;
    const again = await fetchOne(run, external, { ...request, latest }, true);
    results.set(external, again);
    request.done(again);
  }
  // The hooks ignore an inherited policy that cannot be read, so report that problem here.
  const settings = trySettings(run.repo, run.repo.workTree(), run.notes);
  if (settings instanceof UserError) run.notes.add(settings.message);
  else externalCitations({ ...run, settings, externals: () => [...latest.values()] });
  return wanted.flatMap((external) => results.get(external) ?? []);
}
