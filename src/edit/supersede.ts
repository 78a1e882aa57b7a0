import { mostCommon } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import { kindOf } from '../log/catalogue.js';
import { idOf } from '../log/ids.js';
import { lookUp } from '../log/lookup.js';
import type { DecisionRecord, LogSet, Supersession } from '../log/model.js';
import type { StatusStatement } from '../record/adr.js';
import { readRecordText } from '../record/read.js';
import type { Status } from '../record/status/words.js';
import type { Editor } from './editor.js';
import { emojiFor, keepsStatusBare, referenceTo, statusSpelling } from './house-style.js';
import { awaitsSuccessor, type Relation, withoutPartialLine, withRelation } from './relation.js';
import { withStatus } from './status.js';

export interface StatusChoice {
  kind: Status;
  word: string;
  /** This very word was asked for, so another word for the same status will not do. */
  isExact?: boolean;
}

const isBareWord = ({ text, form }: StatusStatement): boolean => form !== 'banner' && /^\S+$/.test(text);

/** Sets the status, and refuses when the result would not read back as that status. */
export function setStatus(
  editor: Editor,
  record: DecisionRecord,
  { kind, word, isExact }: StatusChoice,
  successor?: DecisionRecord,
): void {
  const { log } = record;
  const kindIn = (statement: StatusStatement): Status => kindOf(statement, editor.session.settings.statuses);
  const forms = log.records.flatMap(({ statement }) =>
    statement && statement.form !== 'banner' ? statement.form : [],
  );
  const tail = (asData: boolean): string =>
    !successor || (asData && keepsStatusBare(editor, record))
      ? ''
      : ` by ${referenceTo(editor, record, successor, asData)}`;
  editor.editRecord(record, (text) => {
    const edited = withStatus(text, {
      word,
      emoji: emojiFor(editor, log, kind),
      usualForm: mostCommon(forms),
      usualSyntax: editor.dataHabits(log.root).syntax,
      usualSpelling: (asData) => statusSpelling(log, asData),
      today: editor.today,
      isSaidBy: (statement) =>
        kindIn(statement) === kind &&
        (!isExact || statement.text.toLowerCase().startsWith(word)) &&
        !(isBareWord(statement) && tail(statement.form === 'front-matter')),
      ...(successor && { tail }),
    });
    const stated = readRecordText(edited).statuses?.map(kindIn) ?? [];
    if (!stated.includes(kind) || stated.some((other) => other !== kind && other !== 'other'))
      throw new UserError('its status cannot be set without rewriting what it says', `make it "${word}" by hand`);
    return edited;
  });
}

/** Whether `text`, as the record's own, names the other record in this relation. */
function namesRelation(
  logs: LogSet,
  record: DecisionRecord,
  text: string,
  direction: Relation['direction'],
  other: DecisionRecord,
  partial?: boolean,
): boolean {
  return (readRecordText(text).claims ?? []).some((claim) => {
    const [own, named] = direction === 'supersedes' ? [claim.newer, claim.older] : [claim.older, claim.newer];
    const found = own === 'self' && named !== 'self' ? lookUp(logs, record, named) : undefined;
    return found?.kind === 'found' && found.records.includes(other) && claim.partial === (partial ?? claim.partial);
  });
}

function addRelation(
  editor: Editor,
  logs: LogSet,
  record: DecisionRecord,
  direction: Relation['direction'],
  other: DecisionRecord,
  partial: boolean,
): void {
  const isKnownByNumber = record.log === other.log && other.log.byNumber.get(other.number ?? -1)?.length === 1;
  editor.editRecord(record, (text) => {
    const edited = withRelation(text, {
      direction,
      partial,
      reference: (form) =>
        form === 'data' && isKnownByNumber ? idOf(other) : referenceTo(editor, record, other, false),
      number: isKnownByNumber && !other.suffix ? (other.number ?? undefined) : undefined,
      keys: editor.dataHabits(record.log.root).keys,
    });
    if (!namesRelation(logs, record, edited, direction, other))
      throw new UserError(
        'it has no place where the relation would be read',
        `add "${direction} ${idOf(other)}" by hand`,
      );
    return edited;
  });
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
    addRelation(editor, logs, newer, 'supersedes', older, partial);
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
    if (!isStated) addRelation(editor, logs, older, 'superseded by', newer, true);
    return;
  }
  const text = editor.draft.text(older.path);
  const { statuses = [], namesSuccessor } = readRecordText(text);
  const isMarked = statuses.some(({ kind }) => kind === 'superseded');
  const namesInStatus = !awaitsSuccessor(text) && !(isMarked && (isStated || namesSuccessor));
  setStatus(editor, older, { kind: 'superseded', word: 'superseded' }, namesInStatus ? newer : undefined);
  if (!isStated && !namesRelation(logs, older, editor.draft.text(older.path), 'superseded by', newer, false))
    addRelation(editor, logs, older, 'superseded by', newer, false);
}
