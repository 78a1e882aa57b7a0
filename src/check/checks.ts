import { compareText, unique } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { isWithin, MARKDOWN_EXTENSION } from '../base/paths.js';
import { shellWord, shorten } from '../base/text.js';
import type { PushedRef } from '../git/pushed-refs.js';
import { unstagedPaths, workTreeSnapshot } from '../git/snapshot.js';
import { likelyFolder } from '../log/folders.js';
import type { LogSet } from '../log/model.js';
import type { Finding, Report } from '../report/report.js';
import { type Audit, audit } from './audit.js';
import { notUnicodeIn, notUnicodeNote } from './file-notes.js';
import type { Verdict } from './run-rules.js';
import type { Session } from './session.js';
import { commitTarget, pushTarget, upstreamOf, type VerifyScope, verifyTarget } from './targets.js';

/** What is left of an audit once its tree is let go, and for a push the ref that it is of. */
export interface RefAudit extends Omit<Audit, 'logs'> {
  ref?: string;
}

/** Never passes on having read nothing. */
export function requireRecords({ dirs, notes }: Session, { records, tree }: LogSet): void {
  const empty = dirs?.filter((dir) => !records.some(({ path }) => isWithin(path, dir))).map((dir) => dir || '.') ?? [];
  if (records.length) {
    if (empty.length) notes.add(`there are no records in ${empty.join(', ')}`);
    return;
  }
  const likely = likelyFolder(tree);
  const help =
    likely === undefined || empty.includes(likely || '.')
      ? ([...notes][0] ?? 'run `adr-guard init` to start a log, or name its folder: `adr-guard verify <dir>`')
      : `${likely || '.'} looks like a log: run \`adr-guard verify ${shellWord(likely || '.')}\`, or put it under \`dirs\` in the config`;
  throw new UserError(dirs ? `found no records in ${empty.join(', ')}` : 'found no decision records', help);
}

export async function checkTree(session: Session, scope: VerifyScope): Promise<Audit> {
  const target = verifyTarget(session, scope);
  const result = await audit(session, target);
  session.saveCache();
  session.noteOddFiles({ snapshot: target.snapshot, logs: result.logs });
  requireRecords(session, result.logs);
  return result;
}

/** A remedy that was run and not staged would otherwise look as if it had failed. */
function noteUnstagedRecords({ workspace, notes }: Session, { logs }: LogSet): void {
  const paths = unstagedPaths(workspace.root, unique(logs.map(({ root }) => root))).filter((path) =>
    MARKDOWN_EXTENSION.test(path),
  );
  if (paths.length)
    notes.add(
      `what is not staged was not checked; if it is the fix, \`git add\` it: ${shorten(paths.join(', '), 300)}`,
    );
}

export async function checkCommit(session: Session): Promise<Audit> {
  const target = commitTarget(session);
  const result = await audit(session, target);
  session.saveCache();
  // A hook speaks of a file only in the commit that writes it.
  const isWritten = (path: string): boolean =>
    !target.tips.some((tip) => session.commit(tip).files.get(path) === target.snapshot.files.get(path));
  for (const note of notUnicodeNote(notUnicodeIn(result.logs).filter(isWritten))) session.notes.add(note);
  if (session.dirs) requireRecords(session, result.logs);
  if (result.verdicts.some(({ severity }) => severity === 'error')) noteUnstagedRecords(session, result.logs);
  return result;
}

export async function checkPush(session: Session, refs: readonly PushedRef[]): Promise<RefAudit[]> {
  const upstream = refs.length ? upstreamOf(session) : undefined;
  const audits: RefAudit[] = [];
  for (const pushed of refs) {
    const target = pushTarget(session, pushed, upstream);
    // A commit that a remote already has, as most tags name, brings nothing new.
    if (!target || target.bases?.some(({ commit }) => commit === target.tips[0])) continue;
    if (session.dirs && !session.discover(target.snapshot).candidates.length) {
      // The config is the work tree's. This branch may keep the log elsewhere, or like gh-pages have none.
      const current = await session.logsOf(workTreeSnapshot(session.workspace));
      requireRecords(session, current);
      await session.logsOf(target.snapshot, current);
    }
    const result = await audit(session, target);
    const ref = (pushed.localRef.startsWith('refs/') ? pushed.localRef : pushed.remoteRef).replace(
      /^refs\/(?:heads|tags)\//,
      '',
    );
    if (!target.bases?.length && result.verdicts.length) {
      session.notes.add(
        `no remote has any of the history of ${ref}, so every finding counts as new; to publish an old log as it is, push once with --no-verify`,
      );
    }
    audits.push({
      records: result.records,
      verdicts: result.verdicts.map(({ fix: _, ...verdict }) => verdict),
      existing: result.existing,
      ref,
    });
    session.release(target.snapshot);
  }
  session.saveCache();
  return audits;
}

function toFinding(
  { rule, severity, message, help, at, excerpt, related = [], subjects, detail = '' }: Verdict,
  ref: string | undefined,
): Finding {
  return {
    rule,
    severity,
    message,
    help: ref ? help.replace(', then stage ', ', then commit ') : help,
    path: at.path,
    line: at.line ?? 1,
    column: at.column ?? 1,
    related: related.map((place) => ({ path: place.path, line: place.line ?? 1, message: place.message })),
    ...(excerpt ? { excerpt } : {}),
    ...(ref ? { ref } : {}),
    key: [rule, ...subjects.slice(0, 20), detail].join('|'),
  };
}

function byPlace(a: Finding, b: Finding): number {
  return compareText(a.path, b.path) || a.line - b.line || a.column - b.column || compareText(a.key, b.key);
}

export function toReport({ notes }: Session, audits: readonly RefAudit[], strict = false): Report {
  const findings = audits.flatMap(({ verdicts, ref }) =>
    verdicts.map((verdict) => toFinding(verdict, ref)).sort(byPlace),
  );
  return {
    ok: !findings.some(({ severity }) => strict || severity === 'error'),
    records: audits.reduce((most, { records }) => Math.max(most, records), 0),
    existing: audits.reduce((sum, { existing }) => sum + existing, 0),
    commands: [],
    findings,
    notes: [...notes],
  };
}
