import { pastedPath } from '../base/pasted-path.js';
import { folderOf, nameOf } from '../base/paths.js';
import { action, remedy, STAGE_OR_COMMIT } from '../base/remedy.js';
import { isYear, nameAtPath } from '../languages/record-name.js';
import { isTiedTo, mayBelongTo } from '../log/discovery/companions.js';
import { duplicateNumberGroups, idOf, padLike } from '../log/ids.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { titleWords } from '../log/title-words.js';
import { doubtAboutRecord } from './certainty.js';
import { locatedAt, titlePlace } from './problem-parts.js';
import { type Collision, type Problem, ruleWithNeeds, type TreeInputs } from './rule.js';

type BranchHistoryInputs = Pick<TreeInputs, 'settled' | 'forkOfDraft'>;

/** Returns the help that tells the user to move the record to the next free number. */
export function renumberHelp(record: DecisionRecord): Problem['help'] {
  const renumber = action('renumber', pastedPath(record.path));
  return {
    freeNumberIn: record.log,
    word: (number) =>
      remedy`run ${renumber} to move it to ${padLike(record, number)}, the next free number, then ${STAGE_OR_COMMIT} the changes`,
  };
}

/**
 * True if nothing connects `earlier` with `later`, which took the same number. `earlier` is then a record in its own
 * right and not a companion page of `later`, even if it has few sections.
 */
function isUnrelatedTo(earlier: DecisionRecord, later: DecisionRecord): boolean {
  const words = titleWords(`${later.title} ${later.name.slug}`);
  const isLinked = later.facts.links?.some(({ url }) => url.includes(nameOf(earlier.path)));
  const sharesWord = titleWords(earlier.title).some((word) => words.includes(word));
  return (
    earlier.facts.title !== undefined && !isYear(earlier.name) && !isTiedTo(earlier, later) && !isLinked && !sharesWord
  );
}

function duplicateInTree(
  holders: readonly DecisionRecord[],
  { settled, forkOfDraft }: BranchHistoryInputs,
): Problem | [] {
  // To learn which record came later, find the first earlier tree that contains some of them but not all.
  const earlierTree = settled.find(({ files }) => new Set(holders.map(({ path }) => files.has(path))).size > 1);
  const newcomer =
    holders.slice(-20).findLast(({ path }) => earlierTree && !earlierTree.files.has(path)) ?? holders.at(-1);
  if (!newcomer) return [];
  const surest = holders.filter((record) => !doubtAboutRecord(record));
  const first = earlierTree && holders.find(({ path }) => earlierTree.files.has(path));
  const sure = surest.length > 1 ? surest : first && isUnrelatedTo(first, newcomer) ? [newcomer] : holders;
  // Some teams give every draft the number 0000 or 9999 until it is merged.
  const isParked =
    /^(?:0+|9{3,})$/.test(newcomer.name.digits) && holders.filter(({ status }) => status !== 'proposed').length < 2;
  return {
    ...locatedAt(titlePlace(newcomer)),
    message: `${holders.length} records have the same number as ${idOf(newcomer)}`,
    help:
      first && forkOfDraft(newcomer, first)
        ? `it is an earlier draft of ${nameOf(first.path)}, from the branch that this one was stacked on: delete it with \`git rm ${pastedPath(newcomer.path)}\`, or rebase instead of merging`
        : renumberHelp(newcomer),
    related: holders.filter((record) => record !== newcomer).map(titlePlace),
    subjects: holders.map((record) => record.path),
    restsOn: {
      records: sure,
      guess: isParked && 'that number may be a placeholder that drafts use until they are merged',
    },
  };
}

/**
 * Returns advice to rebase if our record is an old draft of one that is already on the default branch, or else
 * undefined. Renumbering would add the outdated draft as a second record.
 */
function rebaseHelp(
  { record, theirs, ref, landedAs }: Collision,
  { forkOfDraft }: BranchHistoryInputs,
): string | undefined {
  const final = landedAs ?? theirs;
  const fork = forkOfDraft(record, final)?.slice(0, 12);
  const how = fork
    ? `run \`git rebase --onto ${pastedPath(ref)} ${fork}\``
    : `rebase onto ${ref}, and drop the commits that wrote the draft`;
  return (fork ?? landedAs) && `it is an earlier draft of ${nameOf(final.path)}, which has landed on ${ref}; ${how}`;
}

function duplicateUpstream(collision: Collision, history: BranchHistoryInputs): Problem {
  const { record, theirs, ref } = collision;
  const isTheirsSure = isUnrelatedTo(theirs, record);
  return {
    ...locatedAt(titlePlace(record)),
    message: `${ref} already has a different ${idOf(record)}`,
    help: rebaseHelp(collision, history) ?? renumberHelp(record),
    related: [{ ...titlePlace(theirs), message: `${theirs.title} (on ${ref})` }],
    detail: `upstream ${record.number}`,
    restsOn: {
      records: [record, theirs],
      guess:
        (mayBelongTo(record, theirs) || (!isTheirsSure && mayBelongTo(theirs, record))) &&
        'one file may be a companion page of the other, such as an appendix',
    },
  };
}

/** Reports records that share a number with a file whose content is not in this clone. */
function duplicatesOfUnreadFiles({ absent, logs }: LogSet): Problem[] {
  return absent.flatMap((path) => {
    const name = nameAtPath(path);
    const log = logs.findLast(({ folder, series }) => folder === folderOf(path) && series === name.series);
    const rivals = log?.byNumber
      .get(name.number ?? -1)
      ?.filter((record) => record.suffix === name.suffix && !name.slug.startsWith(record.name.slug));
    return (rivals ?? []).slice(0, 1).map((record) => ({
      ...locatedAt(titlePlace(record)),
      message: `${nameOf(path)} has the same number as ${idOf(record)} too`,
      help: renumberHelp(record),
      related: [{ path, message: '(not read)' }],
      detail: 'unread',
      restsOn: { guess: "the other file's content is not in this clone" },
    }));
  });
}

export const duplicateNumber = ruleWithNeeds({
  summary: 'Two records have the same number, on this branch or compared with the default branch',
  severity: 'error',
  needs: ['collisions', 'settled', 'forkOfDraft'],
  check: ({ logs, collisions, ...history }) => [
    ...duplicateNumberGroups(logs).flatMap((holders) => duplicateInTree(holders, history)),
    ...collisions.map((collision) => duplicateUpstream(collision, history)),
    ...duplicatesOfUnreadFiles(logs),
  ],
});
