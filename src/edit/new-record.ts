import { UserError } from '../base/errors.js';
import { folderOf, isWithin } from '../base/paths.js';
import { freeNumberFinder } from '../check/free-number.js';
import { contextWithoutRemedies, runLogRules } from '../check/run-rules.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { parseDocument } from '../record/document.js';
import { nameAtPath } from '../record/name.js';
import { analyse, readRecordText } from '../record/read.js';
import { Source } from '../record/source.js';
import type { Editor } from './editor.js';
import { fillIn } from './fill-in.js';
import { recentRecords } from './house-style.js';
import { newRecordPath, typicallyNamed } from './record-name.js';
import { skeletonLike } from './skeleton.js';
import { applySplices, lineAt, newlineOf } from './splice.js';
import { type StatusChoice, setStatus } from './supersede.js';

export interface NewRecord {
  /** Absent when the folder holds no log yet. */
  log: DecisionLog | undefined;
  folder: string;
  title: string;
  status: StatusChoice;
  category: string | undefined;
  author: string;
}

/** The log's template, if it has one with a title to fill in. */
function templateFor({ before, sample }: Editor, folder: string, root: string): string | undefined {
  const paths = before.logs.templates.filter(
    (path) => isWithin(path, root) && (isWithin(folder, folderOf(path)) || /templates?$/i.test(folderOf(path))),
  );
  const [path] = paths.sort((a, b) => a.length - b.length);
  const text = path === undefined ? undefined : sample({ path });
  return text && readRecordText(text).titleLine && !readRecordText(text).unreadable ? text : undefined;
}

/** A template's sample links and claims name records that do not exist, or that this one has nothing to do with. */
async function dropSampleLines(editor: Editor, path: string): Promise<void> {
  const logs = await editor.logs();
  const broken = runLogRules(contextWithoutRemedies(logs, editor.session.settings), ['broken-link']).filter(
    ({ at, severity }) => at.path === path && severity === 'error',
  );
  const lines = [
    ...broken.flatMap(({ at, related = [] }) => [at, ...related]),
    ...(logs.byPath.get(path)?.facts.claims ?? []),
  ];
  editor.draft.edit(path, (text) => {
    const source = new Source(text);
    // The title is the user's, whatever it claims.
    const titles = parseDocument(text).passages.filter(({ kind, label }) => kind === 'title' || label === 'title');
    const spans = lines
      .map(({ line = 1 }) => lineAt(text, source.offsetOf({ line, column: 1 })))
      .filter(({ start, end }) => !titles.some(({ value }) => value.start >= start && value.start <= end));
    return applySplices(
      text,
      spans.map(({ start, end }) => ({ start, end: end + newlineOf(text).length, text: '' })),
    );
  });
}

export async function findDrafted(editor: Editor, path: string): Promise<DecisionRecord> {
  const record = (await editor.logs()).byPath.get(path);
  if (record) return record;
  throw new UserError(
    `${path} would not be read as a record`,
    'list its folder under `dirs` in the config, and check `ignore`',
  );
}

/** Drafts a record that looks like its neighbours, and gives its path. */
export async function draftRecord(editor: Editor, wanted: NewRecord): Promise<string> {
  const { session, before, draft } = editor;
  const { folder, title } = wanted;
  const log: DecisionLog = wanted.log ?? {
    root: folder,
    folder,
    series: '',
    records: [],
    byNumber: new Map(),
    reserved: new Set(),
  };
  const recent = recentRecords(log);
  const number = freeNumberFinder(session.workspace, before.logs)(log);
  const path = newRecordPath({ folder, title, number, today: editor.today }, recent);
  const texts = session.texts(
    before.snapshot,
    recent.map((record) => record.path),
  );
  const samples = recent.flatMap((record) => texts.get(record.path) ?? []);
  const newline = newlineOf(texts.get(typicallyNamed(recent)?.path ?? '') ?? '');
  const blank = templateFor(editor, folder, log.root) ?? skeletonLike(samples).replaceAll('\n', newline);
  const filling = { ...wanted, name: nameAtPath(path), number, status: wanted.status.word, today: editor.today };
  draft.create(path, fillIn(blank, samples, filling));

  const statesStatus =
    !recent.length ||
    analyse(blank).statuses.length > 0 ||
    recent.some(({ statement }) => statement && statement.form !== 'banner');
  if (statesStatus || wanted.status.kind !== 'accepted')
    setStatus(editor, await findDrafted(editor, path), { ...wanted.status, isExact: true });
  await dropSampleLines(editor, path);
  return path;
}
