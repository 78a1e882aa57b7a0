import { decode, isAscii } from '../../base/encoding.js';
import { SAVE_AS_UTF_8, UserError } from '../../base/errors.js';
import { newlineOf } from '../../base/spans.js';
import { foldedPath } from '../../base/windows-names.js';
import { type Filling, fillIn } from '../../edit/new/fill-in.js';
import { newRecordPath, typicallyNamed } from '../../edit/new/path.js';
import { skeletonLike } from '../../edit/new/skeleton.js';
import { hasTitleToFill, templatesFor, withoutLines } from '../../edit/new/template.js';
import { titleFrom } from '../../edit/new/topic.js';
import { type StatusChoice, setStatus } from '../../edit/status/set-status.js';
import { recentRecords } from '../../edit/style/house-style.js';
import { commonLanguage } from '../../edit/style/language.js';
import { formatOf } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { emptyLog } from '../../log/catalogue.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import { relationsOf } from '../../record/facts.js';
import { analyse } from '../../record/read.js';
import { type Tree, textsOf } from '../../repo/tree.js';
import { runRules } from '../check/run-rules.js';
import { freeNumberFinder } from '../free-number.js';
import type { Editor } from './editor.js';

export interface NewRecord {
  /** Absent when the folder holds no log yet. */
  log: DecisionLog | undefined;
  folder: string;
  topic: string;
  status: StatusChoice;
  category: string | undefined;
  author: string;
}

/** A template's sample links and claims name records that do not exist, or that this one has nothing to do with. */
async function dropSampleLines(editor: Editor, path: string): Promise<void> {
  const logs = await editor.logs();
  const broken = runRules(['broken-link'], { logs, settings: editor.run.settings, templates: [] }).filter(
    ({ at, severity }) => at.path === path && severity === 'error',
  );
  const places = [
    ...broken.flatMap(({ at, related = [] }) => [at, ...related]),
    ...relationsOf(logs.byPath.get(path)?.facts ?? {}),
  ];
  editor.draft.edit(path, (text) => withoutLines(text, formatOf(path), places));
}

export async function findDrafted(editor: Editor, path: string): Promise<DecisionRecord> {
  const record = (await editor.logs()).byPath.get(path);
  if (record) return record;
  throw new UserError(
    `${path} would not be read as a record`,
    'list its folder under `dirs` in the config, and check `ignore`',
  );
}

function readTemplate(tree: Tree, path: string): string {
  const [{ content } = {}] = tree.read([path]);
  const { text = '', isUnicode = true } = (Buffer.isBuffer(content) && decode(content)) || {};
  if (!isUnicode) throw new UserError(`${path} is not Unicode, so its letters may be copied wrongly`, SAVE_AS_UTF_8);
  return text;
}

/** Drafts a record that looks like its neighbours, and gives its path. */
export async function draftRecord(editor: Editor, wanted: NewRecord): Promise<string> {
  const { run, before, draft, today } = editor;
  const { folder, topic } = wanted;
  const log = wanted.log ?? emptyLog(folder, folder, '');
  const recent = recentRecords(log);
  const number = freeNumberFinder(run.repo, before.logs)(log);
  const { title, leftOut } = titleFrom(topic, number);
  if (leftOut) editor.notes.add(`"${leftOut}" was taken for an id, and left out of the title`);
  const path = newRecordPath({ folder, title, number, today }, recent);
  const twin = before.logs.records.find((other) => other.path !== path && foldedPath(other.path) === foldedPath(path));
  if (twin)
    throw new UserError(`${path} and ${twin.path} would be one file on Windows or macOS`, 'choose another title');
  const texts = textsOf(before.tree, recent);
  const format = formatOf(path);
  const isOfFormat = (other: string): boolean => formatOf(other) === format;
  const newline = newlineOf(texts.get(typicallyNamed(recent)?.path ?? '') ?? '');
  const [templatePath] = templatesFor(before.logs, folder, log.root).filter(isOfFormat);
  const template = templatePath ? readTemplate(before.tree, templatePath) : '';
  const modelledOn = (models: readonly DecisionRecord[]): { blank: string; samples: string[]; filling: Filling } => {
    const language = commonLanguage(models);
    const samples = models.flatMap(
      ({ path, facts }) => (facts.language === language.lexicon?.code && texts.get(path)) || [],
    );
    const status = language.status(wanted.status.word, wanted.status.kind);
    const filling = { ...wanted, title, format, language, name: nameAtPath(path), number, status, today };
    const blank = hasTitleToFill(template, format)
      ? template
      : skeletonLike(samples, format, filling).replaceAll('\n', newline);
    return { blank, samples, filling };
  };
  const alike = recent.filter((record) => isOfFormat(record.path));
  const legible = alike.filter(({ facts }) => !facts.notUnicode);
  const usual = modelledOn(alike);
  // A record that is not Unicode is a model only where nothing but ASCII would be taken from it.
  const isSafe =
    legible.length === alike.length ||
    isAscii(fillIn(usual.blank, usual.samples, { ...usual.filling, title: 'Title', author: '', category: undefined }));
  const { blank, samples, filling } = isSafe ? usual : modelledOn(legible);
  const statesStatus =
    !recent.length ||
    analyse(blank, format).statuses.length > 0 ||
    recent.some(({ statement }) => statement && statement.form !== 'banner');
  try {
    draft.create(path, fillIn(blank, samples, filling));
    if (statesStatus || wanted.status.kind !== 'accepted')
      editor.apply(setStatus(editor.style(), await findDrafted(editor, path), { ...wanted.status, isExact: true }));
  } catch (error) {
    if (blank !== template || !(error instanceof UserError)) throw error;
    throw new UserError(`${error.message} (it is made from ${templatePath})`, error.remedy);
  }
  await dropSampleLines(editor, path);
  return path;
}
