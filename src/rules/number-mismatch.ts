import { pastedPath } from '../base/pasted-path.js';
import { action, remedy } from '../base/remedy.js';
import { FOLLOW_UP_TITLE } from '../languages/en/finding-words.js';
import { titleKey } from '../log/identity.js';
import { idOf, padLike, recordsWithNumber } from '../log/ids.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import { placeIn } from './problem-parts.js';
import type { Problem, Rule } from './rule.js';

/** Returns the help for a heading that has the wrong number, `written`. */
function helpFor(record: DecisionRecord, written: number): Problem['help'] {
  const { log, number, suffix, path } = record;
  if (recordsWithNumber(log, number, suffix).length > 1) {
    const isFree = !log.byNumber.has(written) && !log.reserved.has(written);
    const renumber = action('renumber', pastedPath(path), ...(isFree ? [String(written)] : []));
    return remedy`another record has the file's number: run ${renumber}, which sets the name and the heading`;
  }
  const source = log.records.find(
    (other) => other !== record && other.facts.headingId?.number === written && titleKey(other) === titleKey(record),
  );
  return source
    ? `${idOf(source)} has the same title: write this record's own heading, with the number ${number}`
    : remedy`run ${action('verify', '--fix')} to correct the heading`;
}

function checkHeadings({ records }: DecisionLog): Problem[] {
  const headed = records.filter(
    ({ name, number, facts }) => name.kind === 'numbered' && number !== null && facts.headingId && !facts.unreadable,
  );
  const differing = headed.filter(({ number, facts }) => facts.headingId?.number !== number);
  // If most headings differ from the file name, they contain some other number, such as a ticket number.
  if (differing.length > 2 && differing.length * 2 > headed.length) return [];
  const usuallyNumbersHeadings = (headed.length - differing.length) * 2 > records.length - differing.length;

  return differing.flatMap((record) => {
    const { number, facts } = record;
    const id = facts.headingId;
    if (!id || number === null || (!id.firm && !usuallyNumbersHeadings)) return [];
    // `firm` means that the number is clearly an id. Otherwise it may be part of the title, or another record's id.
    const isSure =
      id.firm || (/^\D/.test(id.text) && !FOLLOW_UP_TITLE.test(record.title) && !/^\p{Ll}/u.test(record.title));
    return {
      message: `the heading says ${id.text}, but the file's number is ${padLike(record, number)}`,
      help: isSure ? helpFor(record, id.number) : `begin the heading with ${number}`,
      at: placeIn(record, id),
      excerpt: record.title.startsWith(`${id.text} `) ? record.title : `${id.text} ${record.title}`,
      detail: String(id.number),
      restsOn: { guess: !isSure && "the number may be another record's, or part of the title" },
      fix: { kind: 'heading-number', record },
    };
  });
}

/** Reports wrong numbers in front matter. Skips a number that `inHeadings` already reports for the record's heading. */
function checkFrontMatter({ records }: DecisionLog, inHeadings: readonly Problem[]): Problem[] {
  const holding = records.filter(({ number, facts }) => facts.dataIds && number !== null);
  const differing = holding.flatMap((record) => {
    const { dataIds = [], headingId } = record.facts;
    const id = dataIds.find(({ number, line }) => number !== record.number && line !== headingId?.line);
    return id ? { record, id } : [];
  });
  if (differing.length > 1 && differing.length * 2 > holding.length) return [];
  const reported = new Set(inHeadings.map(({ at, detail }) => `${at.path} ${detail}`));
  return differing
    .filter(({ record, id }) => !reported.has(`${record.path} ${id.number}`))
    .map(({ record, id }) => ({
      message: `the front matter says ${id.text}, but the file's number is ${padLike(record, record.number ?? 0)}`,
      help: `make it ${record.number}, or rename the file`,
      at: placeIn(record, id),
      detail: `front matter ${id.number}`,
      isMinor: true,
    }));
}

export const numberMismatch: Rule = {
  summary: "The number in a record's heading or front matter is not the one in its file name",
  severity: 'error',
  learnsFromLog: true,
  check: ({ logs }) =>
    logs.logs.flatMap((log) => {
      const inHeadings = checkHeadings(log);
      return [...inHeadings, ...checkFrontMatter(log, inHeadings)];
    }),
};
