import { nameOf } from '../../base/paths.js';
import { recommendCategory } from '../../log/categories.js';
import type { DecisionRecord } from '../../log/model.js';
import { TitleIndex } from '../../log/similarity.js';
import { splitCategories } from '../../record/categories.js';
import { splitTitle } from '../../record/title.js';
import type { PreCreateResult } from '../../report/report.js';
import { type RuleName, severityOf } from '../../rules/registry.js';
import {
  allowedCategories,
  blockOnDuplicateSuffix,
  categoryFault,
  isQuestion,
  lengthFault,
  mostTitlesAreQuestions,
  NOT_A_QUESTION,
} from '../../rules/topic.js';
import { readWorkTree, type Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { alreadyDecidedWarnings, noteOn } from './already-decided.js';

interface Proposal {
  topic: string;
  category?: string;
  /** The records that the new record will supersede or amend. */
  cited?: readonly DecisionRecord[];
  /**
   * If true, advise phrasing the topic as a question only if the log's titles are questions or the config asks for it.
   */
  followsLog?: boolean;
}

const MOST_SIMILAR = 5;

/** The pre-create validator: checks whether a record on this topic should be added to `records`. */
export async function validateTopic(
  run: Run,
  version: Version,
  proposal: Proposal,
  records: DecisionRecord[] = version.logs.records,
): Promise<PreCreateResult> {
  const { topic, category, cited = [] } = proposal;
  const { settings } = run;
  const { preCreate } = settings;
  const suggestions = { similar_adrs: [], recommended_category: null };
  const result: PreCreateResult = { proceed: true, warnings: [], errors: [], suggestions };
  if (!preCreate.enabled) return result;
  const report = (rule: RuleName, message: string | undefined, isMinor = false): void => {
    const severity = severityOf(rule, settings);
    if (message && severity !== 'off') result[severity === 'error' && !isMinor ? 'errors' : 'warnings'].push(message);
  };

  const title = splitTitle(topic.trim()).text;
  const badLength = lengthFault(title, preCreate);
  report('topic-length', badLength && `The topic ${badLength}`);

  if (!isQuestion(title) && settings.rules['topic-question'] !== 'off') {
    const severity = severityOf('topic-question', settings);
    if (severity === 'error') result.errors.push(`The topic ${NOT_A_QUESTION}`);
    else if (severity !== 'off' || !proposal.followsLog || mostTitlesAreQuestions(records))
      result.warnings.push('Consider phrasing the topic as a question');
  }

  const similar = new TitleIndex(records)
    .similarTo(title, preCreate.similarityThreshold, (record) => cited.includes(record))
    .slice(0, MOST_SIMILAR);
  result.suggestions.similar_adrs = similar.map(
    ({ record, score }) => `${nameOf(record.path)} (${Math.round(score * 100)}% similar)`,
  );
  const [closest] = result.suggestions.similar_adrs;
  const policy = blockOnDuplicateSuffix(preCreate);
  report(
    'similar-title',
    similar[0] && `A similar record exists${policy}: ${closest}${noteOn(version.logs, similar[0].record)}`,
  );

  if (severityOf('similar-title', settings) !== 'off') {
    const known = [...cited, ...similar.map(({ record }) => record)];
    result.warnings.push(...(await alreadyDecidedWarnings(run, version, title, records, known)));
  }

  const allowed = allowedCategories(preCreate, records);
  const badCategory = category === undefined ? undefined : categoryFault(splitCategories(category), allowed, settings);
  report('unknown-category', badCategory && `The ${badCategory.text}`, badCategory?.isMinor);
  result.suggestions.recommended_category = recommendCategory(title, similar, allowed);
  result.proceed = !result.errors.length;
  return result;
}

export async function judgeTopic(run: Run, proposal: Proposal): Promise<PreCreateResult> {
  return validateTopic(run, await readWorkTree(run), proposal);
}
