import { isUserError } from '../base/errors.js';
import { relativePath } from '../base/paths.js';
import type { Verdict } from '../check/run-rules.js';
import type { LogSet } from '../log/model.js';
import { parseDocument } from '../record/document.js';
import { pathOfUrl } from '../record/references.js';
import type { Fix } from '../rules/rule.js';
import type { Editor } from './editor.js';
import { objectionFinder } from './fix-objections.js';
import { withOwnNumber } from './heading.js';
import { refreshIndexes } from './indexes.js';
import { encodeLinkPath } from './markdown.js';
import { applySplices, type Splice } from './splice.js';
import { supersede } from './supersede.js';

/** Changes the destination of every link to `url`, and keeps its fragment. */
function relinked(text: string, { path, url, to }: Extract<Fix, { kind: 'relink' }>): string {
  const { passages, definitions } = parseDocument(text);
  const written = url.replace(/[#?].*/s, '');
  const target = written.startsWith('/') ? `/${to.path}` : relativePath(path, to.path);
  const replacement = (written.startsWith('./') && !target.startsWith('../') ? './' : '') + encodeLinkPath(target);
  const inline = passages.flatMap(({ whole }) => whole.links.filter((link) => !link.defined));
  const splices = [...inline, ...definitions].flatMap((link): Splice[] => {
    const source = link.url === url ? text.slice(link.start, link.end) : '';
    const spelling = [written, pathOfUrl(url)].find((candidate) => source.includes(candidate));
    if (!spelling) return [];
    const start = link.start + source.lastIndexOf(spelling);
    return [{ start, end: start + spelling.length, text: replacement }];
  });
  return applySplices(text, splices);
}

function applyFix(editor: Editor, logs: LogSet, fix: Fix): void {
  if (fix.kind === 'supersede') supersede(editor, logs, fix.pair.older, fix.pair.newer, fix.pair.partial);
  else if (fix.kind === 'relink') editor.draft.edit(fix.path, (text) => relinked(text, fix));
  else if (fix.kind === 'heading-number') {
    const { number, facts } = fix.record;
    if (number !== null && facts.headingId)
      editor.editRecord(fix.record, (text) => withOwnNumber(text, number, [facts.headingId?.number ?? number]));
  }
}

/** Drafts the one safe answer to each verdict that has one, and says whether that changed anything. */
export async function draftFixes(editor: Editor, logs: LogSet, verdicts: readonly Verdict[]): Promise<boolean> {
  const { draft, notes } = editor;
  const objectionTo = objectionFinder(logs);
  const safe = verdicts.filter((verdict) => verdict.fix && !objectionTo(verdict));
  if (!safe.length) return false;
  const earlier = new Set(draft.changes().map(({ after }) => after));
  for (const { fix, rule, at } of safe) {
    try {
      if (fix) draft.allOrNothing(() => applyFix(editor, logs, fix));
    } catch (error) {
      // A record that cannot be edited keeps its finding, and holds up no other.
      if (!isUserError(error)) throw error;
      notes.push(leftAlone({ rule, at }, error.message));
    }
  }
  const stale = safe.filter(({ fix }) => fix?.kind === 'index');
  const paths = new Set([...stale.flatMap(({ subjects }) => subjects), ...draft.changes().map(({ to }) => to)]);
  const roots = new Set(
    logs.indexPages.filter(({ path, facts }) => facts.index?.marked && paths.has(path)).map(({ root }) => root),
  );
  await refreshIndexes(editor, ({ path, log }) => paths.has(path) || roots.has(log.root));
  return draft.changes().some(({ after }) => !earlier.has(after));
}

function leftAlone({ rule, at }: Pick<Verdict, 'rule' | 'at'>, reason: string): string {
  return `--fix leaves the ${rule} at ${at.path}:${at.line ?? 1}: ${reason}`;
}

/** Why each of these verdicts, though of a kind that `--fix` mends, is left. */
export function reasonsLeft(logs: LogSet, verdicts: readonly Verdict[]): string[] {
  const objectionTo = objectionFinder(logs);
  return verdicts.flatMap((verdict) => {
    const reason = objectionTo(verdict);
    return reason ? leftAlone(verdict, reason) : [];
  });
}
