import { groupBy, memoize, only } from '../base/collections.js';
import { relativePath } from '../base/paths.js';
import { idInLog, idOf } from '../log/ids.js';
import type { DecisionLog, DecisionRecord, IndexPage } from '../log/model.js';
import { logUsesSeries } from '../log/references/by-number.js';
import { citedRecord, type Resolution } from '../log/references/resolution.js';
import { lookUp, resolveReference } from '../log/references/resolve.js';
import { titleWords } from '../log/title-words.js';
import type { ReferenceFact } from '../record/facts.js';
import { placeIn, titlePlace } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

type LabelledPage = DecisionRecord | IndexPage;
type LabelFault = Pick<Problem, 'message' | 'help' | 'related' | 'detail' | 'groupInChange'>;

const keyOf = (words: readonly string[]): string => words.toSorted().join(' ');

function recordOf(found: Resolution, { series }: ReferenceFact): DecisionRecord | undefined {
  const record = found.broken ? undefined : citedRecord(found);
  return record && (!series || logUsesSeries(record.log, series)) ? record : undefined;
}

function otherNumber(
  from: LabelledPage,
  { number = 0, title = '' }: ReferenceFact,
  cited: DecisionRecord,
): LabelFault | undefined {
  // Accept a number that the cited record itself shows: in its heading (`number-mismatch` reports that), or in its
  // title, which may begin with the id of another record that it discusses.
  const isItsOwnWords =
    number === cited.facts.headingId?.number ||
    (title !== '' && cited.title.endsWith(title) && cited.title.includes(String(number)));
  if (cited.number === null || number === cited.number || isItsOwnWords) return undefined;
  const said = idInLog(cited.log, number, cited);
  const meant = only(cited.log.byNumber.get(number));
  return {
    message: `the link's text says ${said}, but it leads to ${idOf(cited)}`,
    help: `write ${idOf(cited)} in the text${meant ? `, or link to ${relativePath(from.path, meant.path)}` : ''}`,
    related: [titlePlace(cited)],
    detail: String(number),
    groupInChange: {
      key: `labels ${from.path} ${cited.path}`,
      message: (count) => `${count} links lead to ${idOf(cited)}, but their texts name other records`,
    },
  };
}

export const mislabelledLink: Rule = {
  summary: "A link's text, or the title beside an id, belongs to another record",
  severity: 'warning',
  check: ({ logs }) => {
    const byTitle = memoize((log: DecisionLog) => groupBy(log.records, ({ title }) => keyOf(titleWords(title))));
    const otherTitle = ({ title = '' }: ReferenceFact, cited: DecisionRecord): LabelFault | undefined => {
      const words = title === cited.title ? [] : titleWords(title);
      const own = words.length > 1 ? titleWords(`${cited.title} ${cited.name.slug}`) : words;
      if (words.filter((word) => own.includes(word)).length * 2 >= words.length) return undefined;
      const titled = only(byTitle(cited.log).get(keyOf(words)));
      return (
        titled && {
          message: `${idOf(cited)} is cited with the title of ${idOf(titled)}`,
          help: `cite ${idOf(titled)} if that is the one meant, or else correct the title`,
          related: [titlePlace(cited), titlePlace(titled)],
          detail: keyOf(words),
        }
      );
    };
    return [...logs.records, ...logs.indexPages].flatMap(
      (from) =>
        from.facts.labels?.flatMap((label) => {
          const clues = label.url === undefined ? label : { url: label.url };
          const cited = recordOf(lookUp(logs, from.path, clues), label);
          const fault = cited && (otherNumber(from, label, cited) ?? otherTitle(label, cited));
          return fault && resolveReference(logs, from.path, clues).certain
            ? { ...fault, at: placeIn(from, label) }
            : [];
        }) ?? [],
    );
  },
};
