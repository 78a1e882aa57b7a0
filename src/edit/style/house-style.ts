import { compareText, groupBy, mostCommon, unique } from '../../base/collections.js';
import { labelName } from '../../formats/fields.js';
import { type DataSyntax, readFrontMatter } from '../../formats/front-matter/read.js';
import { NormalizedSource } from '../../formats/source.js';
import { foreignNames } from '../../languages/foreign/names.js';
import { hasNumberPlaceholder } from '../../languages/record-name.js';
import type { Status } from '../../languages/status.js';
import type { DecisionLog, DecisionRecord, LogSet } from '../../log/model.js';
import type { ToolLog } from '../../log/other-tools.js';
import { relationsOf } from '../../record/facts.js';
import type { RuleSettings } from '../../rules/settings.js';

// Learns a log's writing style from its existing records.

/** The style is learnt from this many of the latest records. */
const SAMPLE_SIZE = 20;

export function recentRecords({ records }: DecisionLog): DecisionRecord[] {
  // Skip drafts that have no number yet, unless there are no other records: their names and headings are not typical.
  const named = records.filter(({ name }) => !hasNumberPlaceholder(name));
  return (named.length ? named : records)
    .filter(({ facts }) => !facts.unreadable)
    .sort((a, b) => (a.number ?? -1) - (b.number ?? -1) || compareText(a.name.stem, b.name.stem))
    .slice(-SAMPLE_SIZE);
}

export const TRAILING_EMOJI = /(?:\p{Extended_Pictographic}[\ufe0f\u200d]?){1,4} ?$/u;

/**
 * What an edit needs besides the logs: today's date, the team's settings, and the style learnt from existing records.
 */
export interface HouseStyle {
  today: string;
  settings: RuleSettings;
  /** The style of each log, keyed by the log's root folder. */
  habits: ReadonlyMap<string, Habits>;
  /** The logs that other ADR tools also read. */
  tools: readonly ToolLog[];
}

interface Habits {
  /** The emoji that the log puts before each status, including any space after it. */
  emoji: ReadonlyMap<Status, string>;
  syntax: DataSyntax | undefined;
  namesPages: boolean;
  /** The front-matter key that the log uses for each label. */
  keys: ReadonlyMap<string, string>;
}

/**
 * Picks the records to learn from. `byStatus` has the latest record with each status. `forData` is for front matter,
 * and has the latest records, plus the latest with a relation in a field.
 */
function samplesOf(records: readonly DecisionRecord[]): { byStatus: DecisionRecord[]; forData: DecisionRecord[] } {
  const related = records.filter(({ facts }) => relationsOf(facts).some(({ source }) => source === 'field'));
  const byStatus = new Map(records.filter(({ statement }) => statement).map((record) => [record.status, record]));
  return {
    byStatus: [...byStatus.values()],
    forData: unique([...records.slice(-SAMPLE_SIZE), ...related.slice(-SAMPLE_SIZE)]),
  };
}

const byRoot = ({ records }: LogSet): [string, DecisionRecord[]][] => [...groupBy(records, ({ log }) => log.root)];

/** Returns the paths of the files whose texts `learnHabitsOf` needs. */
export function samplePaths(logs: LogSet): string[] {
  const records = byRoot(logs).flatMap(([, inRoot]) => Object.values(samplesOf(inRoot)).flat());
  return unique(records.map(({ path }) => path));
}

/** True if the log links to pages by name or label, which only a site generator can resolve. */
export function namesPages({ records, indexPages }: LogSet, root: string): boolean {
  const files = [...records.filter(({ log }) => log.root === root), ...indexPages.filter((page) => page.root === root)];
  return files.some(({ facts }) => facts.namesPages);
}

function learnHabits(
  records: readonly DecisionRecord[],
  texts: ReadonlyMap<string, string>,
): Omit<Habits, 'namesPages'> {
  const { byStatus, forData } = samplesOf(records);
  const emojiIn = ({ path, statement }: DecisionRecord): string => {
    const source = new NormalizedSource(texts.get(path) ?? '');
    const offset = statement ? source.offsetOf(statement) : 0;
    return TRAILING_EMOJI.exec(source.text.slice(Math.max(0, offset - 12), offset))?.[0] ?? '';
  };
  const matters = forData.map(({ path }) => readFrontMatter(texts.get(path) ?? ''));
  const keys = matters
    .flatMap(({ fields }) => fields.map(({ key }) => key))
    .filter((key) => /^[\p{L}\w-]+$/u.test(key));
  return {
    emoji: new Map(byStatus.map((record) => [record.status, emojiIn(record)])),
    syntax: mostCommon(matters.flatMap(({ body }) => body?.syntax ?? [])),
    keys: new Map(
      keys.map((key) => [foreignNames(labelName(key)).find(({ isShared }) => !isShared)?.name ?? labelName(key), key]),
    ),
  };
}

export function learnHabitsOf(logs: LogSet, texts: ReadonlyMap<string, string>): HouseStyle['habits'] {
  return new Map(
    byRoot(logs).map(([root, records]) => [
      root,
      { ...learnHabits(records, texts), namesPages: namesPages(logs, root) },
    ]),
  );
}

export function emojiFor({ habits }: HouseStyle, { root }: DecisionLog, status: Status): string {
  return habits.get(root)?.emoji.get(status) ?? '';
}
