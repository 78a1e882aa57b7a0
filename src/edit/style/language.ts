import { mostCommon } from '../../base/collections.js';
import { wordsOf } from '../../base/words.js';
import { ON_HOLD_SYNONYM } from '../../languages/en/edit-words.js';
import { lexiconOf, lexiconOfStatus, statusWordIn, withMatchingGender } from '../../languages/foreign/writing.js';
import type { Lexicon, LexiconWording, StatusWord } from '../../languages/lexicon.js';
import { WORDS } from '../../languages/registry.js';
import type { Status } from '../../languages/status.js';
import { englishStatusAt } from '../../languages/status-phrases.js';
import type { DecisionRecord } from '../../log/model.js';

/** The words that edits write, in one language. */
export interface Language extends Omit<LexiconWording, 'labels'> {
  /** Undefined for English. */
  lexicon: Lexicon | undefined;
  label(name: keyof LexiconWording['labels']): string;
  /** Translates the English status `word`, whose status is `kind`. Returns `word` if there is no translation. */
  status(word: string, kind: Status): string;
}

/** `statuses` are existing status texts from the log. They decide which synonyms and grammatical gender to use. */
function languageOf(lexicon: Lexicon | undefined, statuses: readonly string[]): Language {
  const { labels, ...wording } = lexicon?.writes ?? WORDS.writes;
  const status = (word: string, kind: Status): string => {
    const known = [word.replace(ON_HOLD_SYNONYM, 'on hold'), kind].find(
      (name) => lexicon && Object.hasOwn(lexicon.statuses, name),
    );
    return lexicon && known ? statusWordIn(lexicon, known as StatusWord, statuses) : word;
  };
  return { ...wording, lexicon, status, label: (name) => withMatchingGender(labels[name], lexicon, statuses) };
}

const statusesOf = (records: readonly DecisionRecord[]): string[] =>
  records.slice(-200).flatMap(({ statement }) => (statement && statement.kind !== 'other' ? statement.text : []));

const isEnglish = (status: string): boolean => englishStatusAt(wordsOf(status)) !== undefined;

export function commonLanguage(records: readonly DecisionRecord[]): Language {
  const lexicon = lexiconOf(mostCommon(records.map(({ facts }) => facts.language)));
  return languageOf(lexicon, lexicon ? statusesOf(records).reverse() : []);
}

/**
 * Returns the language to write in for this record. If the record gives no sign of its language, uses that of its log.
 */
export function recordLanguage(record: DecisionRecord): Language {
  const { facts, statement, log } = record;
  if (!facts.language) return statement ? languageOf(undefined, []) : commonLanguage(log.records);
  return languageOf(lexiconOf(facts.language), statusesOf([...log.records, record]).reverse());
}

/**
 * Returns the language for a new status, which is that of the `replaced` status. With none to replace, it is the
 * record's language, unless records in that language mostly have English statuses.
 */
export function statusLanguage(record: DecisionRecord, replaced: string | undefined): Language {
  const own = recordLanguage(record);
  const alike = statusesOf(record.log.records.filter(({ facts }) => facts.language === own.lexicon?.code));
  if (replaced === undefined ? mostCommon(alike.map(isEnglish)) : isEnglish(replaced)) return languageOf(undefined, []);
  const lexicon = lexiconOfStatus(replaced ?? '', own.lexicon) ?? own.lexicon;
  return languageOf(lexicon, [replaced ?? '', ...alike.reverse()]);
}
