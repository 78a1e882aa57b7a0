import { isUserError } from '../base/errors.js';
import { relativePath } from '../base/paths.js';
import type { Verdict } from '../check/run-rules.js';
import type { LogSet } from '../log/model.js';
import { parseDocument } from '../record/document.js';
import { pathOfUrl } from '../record/references.js';
import type { Fix } from '../rules/rule.js';
import type { Editor } from './editor.js';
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
  if (fix.kind === 'supersede') supersede(editor, logs, fix.older, fix.newer, fix.partial);
  else if (fix.kind === 'relink') editor.draft.edit(fix.path, (text) => relinked(text, fix));
  else if (fix.kind === 'heading-number') {
    const { number, facts } = fix.record;
    if (number !== null && facts.headingId)
      editor.editRecord(fix.record, (text) => withOwnNumber(text, number, [facts.headingId?.number ?? number]));
  }
}

/** Drafts the one safe answer to each verdict that has one. */
export async function draftFixes(editor: Editor, logs: LogSet, verdicts: readonly Verdict[]): Promise<void> {
  for (const fix of verdicts.flatMap((verdict) => verdict.fix ?? [])) {
    const restore = editor.draft.checkpoint();
    try {
      applyFix(editor, logs, fix);
    } catch (error) {
      // A record that cannot be edited keeps its finding, and holds up no other.
      if (!isUserError(error)) throw error;
      restore();
      editor.notes.push(error.message);
    }
  }
  const stale = verdicts.filter(({ fix }) => fix?.kind === 'index');
  const paths = new Set([...stale.flatMap(({ subjects }) => subjects), ...editor.draft.changes().map(({ to }) => to)]);
  const roots = new Set(
    logs.indexPages.filter(({ path, facts }) => facts.index?.marked && paths.has(path)).map(({ root }) => root),
  );
  await refreshIndexes(editor, ({ path, log }) => paths.has(path) || roots.has(log.root));
}
