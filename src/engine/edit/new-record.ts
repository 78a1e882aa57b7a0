import { isAscii } from '../../base/encoding.js';
import { UserError } from '../../base/errors.js';
import { inCaseOf } from '../../base/prose.js';
import { newlineOf } from '../../base/spans.js';
import { foldedPath } from '../../base/windows-names.js';
import { type FillInValues, fillIn } from '../../edit/new/fill-in.js';
import { newRecordPath, typicallyNamed } from '../../edit/new/path.js';
import { firstSkeleton, skeletonLike } from '../../edit/new/skeleton.js';
import { type MarkedTemplate, withValueMarkers } from '../../edit/new/tag-values.js';
import { hasTitleToFill, type Template, withoutLines } from '../../edit/new/template.js';
import { titleFrom } from '../../edit/new/topic.js';
import { allowedWord } from '../../edit/status/allowed.js';
import { withoutHints } from '../../edit/status/bare-status.js';
import { type StatusChoice, setStatus } from '../../edit/status/set-status.js';
import { recentRecords } from '../../edit/style/house-style.js';
import { commonLanguage } from '../../edit/style/language.js';
import { statusSpelling } from '../../edit/style/statuses.js';
import { formatOf } from '../../formats/registry.js';
import { nameAtPath } from '../../languages/record-name.js';
import { emptyLog } from '../../log/catalogue.js';
import type { DecisionLog, DecisionRecord } from '../../log/model.js';
import type { ToolLog } from '../../log/other-tools.js';
import { type RecordFacts, relationsOf } from '../../record/facts.js';
import { isNameOf } from '../../record/fields.js';
import { analyse } from '../../record/read.js';
import { textsOf } from '../../repo/tree.js';
import { policyAt } from '../../rules/policy.js';
import { runRules } from '../check/run-rules.js';
import { freeNumberFinder } from '../free-number.js';
import { chooseTemplate } from './choose-template.js';
import type { Editor } from './editor.js';
import { meetPolicy } from './meet-policy.js';

export interface NewRecord {
  /** Undefined if the folder has no log yet. */
  log: DecisionLog | undefined;
  folder: string;
  topic: string;
  status: StatusChoice;
  category: string | undefined;
  author: string;
  /** The template that the user gave, if any. */
  template: Template | undefined;
  /** What the configs of other ADR tools say about this folder. */
  tools: readonly ToolLog[];
}

const UNFILLED_TAG = /\{[{%]/;

/**
 * The parts of a new record: the blank text, sample records for style, the values to fill in, and the template used.
 */
interface RecordBlueprint {
  blank: MarkedTemplate;
  samples: string[];
  filling: FillInValues;
  from?: Template;
}

/** Removes the template's sample links and claims, since they name records that are missing or unrelated. */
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

/**
 * Returns the config of the `adrs` tool if it asks for a layout that most recent records lack. That tool follows its
 * config and not the older records, so we do the same.
 */
function shapeAskedFor(tools: readonly ToolLog[], recent: readonly DecisionRecord[]): ToolLog | undefined {
  const mostHave = (has: (facts: RecordFacts) => unknown): boolean =>
    recent.filter(({ facts }) => has(facts)).length * 2 > recent.length;
  const hasFrontMatter = mostHave(({ statuses }) => statuses?.some(({ form }) => form === 'front-matter'));
  const hasOptions = mostHave(({ sections }) => sections?.includes('considered options'));
  return tools.find(({ isMadr, isNextGen }) => (isMadr ? !hasOptions : isNextGen && !hasFrontMatter));
}

/** Drafts a record in the style of the log's recent records, and returns its path. */
export async function draftRecord(editor: Editor, wanted: NewRecord): Promise<string> {
  const { run, before, draft, today } = editor;
  const { folder, topic, tools } = wanted;
  const log = wanted.log ?? emptyLog(folder, folder, '');
  const recent = recentRecords(log);
  const number = freeNumberFinder(run.repo, before.logs)(log);
  const { title, leftOut } = titleFrom(topic, number);
  if (leftOut) editor.notes.add(`"${leftOut}" looks like an id, so it was left out of the title`);
  const isDated = tools.some(({ tool }) => tool === 'log4brains');
  const path = newRecordPath({ folder, title, number, today, isDated }, recent);
  const twin = before.logs.records.find((other) => other.path !== path && foldedPath(other.path) === foldedPath(path));
  if (twin)
    throw new UserError(`${path} and ${twin.path} would be one file on Windows or macOS`, 'choose another title');
  const texts = textsOf(before.tree, recent);
  const format = formatOf(path);
  const isOfFormat = (other: string): boolean => formatOf(other) === format;
  const newline = newlineOf(texts.get(typicallyNamed(recent)?.path ?? '') ?? '');
  const template = chooseTemplate(editor, { folder, root: log.root, format, tools }, wanted.template);
  const policy = policyAt(run.settings, path);
  const shape = shapeAskedFor(tools, recent);
  // The `adrs` tool capitalises the status, and its templates rely on that.
  const spelling = (!template?.adrs && (statusSpelling(log, false) ?? statusSpelling(log, true))) || 'A';
  const modelledOn = (models: readonly DecisionRecord[]): RecordBlueprint => {
    const language = commonLanguage(models);
    const samples = models.flatMap(
      ({ path, facts }) => (facts.language === language.lexicon?.code && texts.get(path)) || [],
    );
    const status = allowedWord(policy, language.status(wanted.status.word, wanted.status.kind), wanted.status);
    const { isoDates } = policy;
    const filling = {
      ...wanted,
      series: log.proposals?.series,
      title,
      format,
      language,
      name: nameAtPath(path),
      number,
      status,
      today,
      isoDates,
    };
    const tagged = template && withValueMarkers(template, samples, { ...filling, status: inCaseOf(spelling, status) });
    if (tagged && hasTitleToFill(tagged.text, format)) return { blank: tagged, samples, filling, from: template };
    const skeleton = shape ? firstSkeleton(format.write, shape) : skeletonLike(samples, format, filling);
    return { blank: { text: skeleton.replaceAll('\n', newline), values: [] }, samples, filling };
  };
  const alike = recent.filter((record) => isOfFormat(record.path));
  const legible = alike.filter(({ facts }) => !facts.notUnicode);
  const usual = modelledOn(alike);
  // Use records that are not Unicode as samples only if nothing but ASCII would be copied from them.
  const isSafe =
    legible.length === alike.length ||
    isAscii(
      fillIn({ ...usual.blank, values: [] }, usual.samples, {
        ...usual.filling,
        title: 'Title',
        author: '',
        category: undefined,
      }),
    );
  const { blank, samples, filling, from } = isSafe ? usual : modelledOn(legible);
  if (template?.namedBy && !from)
    editor.notes.add(`${template.path}, which ${template.namedBy} names, has no title to fill in, and was not used`);
  if (from?.adrs && UNFILLED_TAG.test(blank.text))
    editor.notes.add(`${from.path} has tags that were not understood; fill them in by hand`);
  const statesStatus =
    !recent.length ||
    policy.requiredFields.some((name) => isNameOf(name, 'status')) ||
    analyse(blank.text, format).statuses.length > 0 ||
    recent.some(({ statement }) => statement && statement.form !== 'banner');
  try {
    draft.create(path, fillIn(blank, samples, filling));
    if (statesStatus || wanted.status.kind !== 'accepted')
      editor.apply(setStatus(editor.style(), await findDrafted(editor, path), { ...wanted.status, isExact: true }));
  } catch (error) {
    if (!from || !(error instanceof UserError)) throw error;
    throw new UserError(`${error.message} (it is made from ${from.path})`, error.remedy);
  }
  if (from) draft.edit(path, (text) => withoutHints(text, format));
  await dropSampleLines(editor, path);
  meetPolicy(editor, await findDrafted(editor, path), samples, filling);
  return path;
}
