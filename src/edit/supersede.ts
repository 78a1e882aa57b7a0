import { mostCommon } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { kindOf } from '../log/catalogue.js';
import { idOf } from '../log/ids.js';
import type { DecisionRecord, LogSet, Supersession } from '../log/model.js';
import { readRecordText } from '../record/read.js';
import type { Status } from '../record/status/words.js';
import type { Editor } from './editor.js';
import { emojiFor, referenceTo } from './house-style.js';
import { awaitsSuccessor, type Relation, withoutPartialLine, withRelation } from './relation.js';
import { withStatus } from './status.js';

export interface StatusChoice {
  kind: Status;
  word: string;
}

/** Sets the status, and refuses when the result would not read back as that status. */
export function setStatus(
  editor: Editor,
  record: DecisionRecord,
  { kind, word }: StatusChoice,
  successor?: DecisionRecord,
): void {
  const { log } = record;
  const forms = log.records.flatMap(({ statement }) =>
    statement && statement.form !== 'banner' ? statement.form : [],
  );
  editor.editRecord(record, (text) => {
    const edited = withStatus(text, {
      word,
      emoji: emojiFor(editor, log, kind),
      usualForm: mostCommon(forms),
      today: editor.today,
      ...(successor && { tail: (asData: boolean) => ` by ${referenceTo(record, successor, asData)}` }),
    });
    const stated =
      readRecordText(edited).statuses?.map((statement) => kindOf(statement, editor.session.settings.statuses)) ?? [];
    if (!stated.includes(kind) || stated.some((other) => other !== kind && other !== 'other')) {
      throw new UserError(
        `cannot set the status of ${record.path} without rewriting what it says`,
        `make it "${word}" by hand`,
      );
    }
    return edited;
  });
}

function addRelation(
  editor: Editor,
  record: DecisionRecord,
  other: DecisionRecord,
  direction: Relation['direction'],
  partial: boolean,
): void {
  const reference: Relation['reference'] = (form) =>
    form === 'data' && record.log === other.log && other.log.byNumber.get(other.number ?? -1)?.length === 1
      ? idOf(other)
      : referenceTo(record, other, false);
  editor.editRecord(record, (text) => withRelation(text, { direction, partial, reference }));
}

export function findPair(
  { supersessions }: LogSet,
  older: DecisionRecord,
  newer: DecisionRecord,
): Supersession | undefined {
  return supersessions.find((pair) => pair.older === older && pair.newer === newer);
}

function isStatedBy(pair: Supersession | undefined, author: DecisionRecord, partial: boolean): boolean {
  return (
    pair?.claims.some(
      (stated) =>
        stated.author === author &&
        !stated.claim.inferred &&
        (partial ? stated.partial : !stated.partial && (stated.plain || stated.claim.source !== 'prose')),
    ) ?? false
  );
}

/** Writes the newer record's side only, as a proposal does. */
export function claimSupersession(
  editor: Editor,
  logs: LogSet,
  older: DecisionRecord,
  newer: DecisionRecord,
  partial: boolean,
): void {
  if (!isStatedBy(findPair(logs, older, newer), newer, partial))
    addRelation(editor, newer, older, 'supersedes', partial);
}

/** Writes whichever side does not say so yet. */
export function supersede(
  editor: Editor,
  logs: LogSet,
  older: DecisionRecord,
  newer: DecisionRecord,
  partial: boolean,
): void {
  const outdated = partial
    ? []
    : (findPair(logs, older, newer)?.claims.filter((stated) => stated.partial && stated.plain) ?? []);
  for (const { author, claim } of outdated.toReversed())
    editor.editRecord(author, (text) => withoutPartialLine(text, claim.line));
  claimSupersession(editor, logs, older, newer, partial);
  const isStated = isStatedBy(findPair(logs, older, newer), older, partial);
  if (partial) {
    if (!isStated) addRelation(editor, older, newer, 'superseded by', true);
    return;
  }
  const text = editor.draft.text(older.path);
  const facts = readRecordText(text);
  const [statement] = facts.statuses ?? [];
  const isMarked = statement?.kind === 'superseded';
  const hasField = awaitsSuccessor(text);
  const isBareWord = isMarked && statement.form !== 'banner' && !facts.namesSuccessor && /^\S+$/.test(statement.text);
  const namesInStatus = !hasField && (!isMarked || (isBareWord && !isStated));
  if (!isMarked || namesInStatus)
    setStatus(editor, older, { kind: 'superseded', word: 'superseded' }, namesInStatus ? newer : undefined);
  if (!namesInStatus && !isStated) addRelation(editor, older, newer, 'superseded by', false);
}
