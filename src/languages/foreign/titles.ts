import { memoize, once } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import { ADR_WORD, DECISION_WORD } from '../en/address-words.js';
import type { Lexicon } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { FILE_NAMES, FILLERS, QUESTIONS } from './clues.js';
import { isAlsoEnglish, isAscii, lexiconsFor, PhrasePatterns, spellingsOf, unaccented, unitsOf } from './phrases.js';
import { isCommonEnglish } from './prose.js';
import { phraseTest } from './quick-tests.js';

const questionsOf = memoize(({ titles }: Lexicon) => new PhrasePatterns<true>().add(titles.question, true));

const fillerOf = memoize(({ titles }: Lexicon) => {
  const spellings = spellingsOf(titles.filler).flatMap((spelling) => [spelling, ...unaccented(spelling)]);
  return new Set(spellings.sort((a, b) => b.length - a.length));
});

/**
 * True if a title is in this language. Titles are too short for word statistics, so one filler word that is not also
 * English is enough.
 */
function isInLanguage(lexicon: Lexicon, units: readonly string[]): boolean {
  return (
    units.some((unit) => fillerOf(lexicon).has(unit) && !isAlsoEnglish(lexicon, [unit])) && !units.some(isCommonEnglish)
  );
}

const mayContainQuestion = phraseTest(QUESTIONS);

export function isForeignQuestion(title: string): boolean {
  if (!mayContainQuestion(title)) return false;
  const units = unitsOf(title.slice(0, 600));
  return lexiconsFor(title).some((lexicon) => {
    const found = questionsOf(lexicon).match(units);
    return found && (!isAlsoEnglish(lexicon, found.units) || isInLanguage(lexicon, units) || !isAscii(title));
  });
}

/**
 * Matches the filler words of a non-Latin script, even inside a word. A Korean particle matches only at the end of a
 * word.
 */
const unspacedFiller = memoize(
  (lexicon: Lexicon) => new RegExp(`(?:${[...fillerOf(lexicon)].map(escapeRegExp).join('|')})(?![가-힣])`, 'g'),
);

const mayContainFiller = phraseTest(FILLERS);

/** Removes the filler words of the title's language. A word in capitals, such as "OS", is a name and is kept. */
export function withoutForeignFiller(written: string): string {
  const title = written.normalize('NFC');
  if (!mayContainFiller(title)) return title;
  const units = unitsOf(title);
  return lexiconsFor(title).reduce((rest, lexicon) => {
    if (lexicon.script) return rest.replace(unspacedFiller(lexicon), ' ');
    const isFiller = (word: string): boolean => fillerOf(lexicon).has(word.toLowerCase()) && !/^[A-Z]{2,}$/.test(word);
    return isInLanguage(lexicon, units) ? rest.replace(/[a-zà-ÿ]+/gi, (word) => (isFiller(word) ? ' ' : word)) : rest;
  }, title);
}

/**
 * Returns the words that a search should not treat as the topic of a question: the filler and `asking` words of each
 * language that it may be in.
 */
export function foreignAskingWords(question: string): string[] {
  const units = unitsOf(question.normalize('NFC'));
  return lexiconsFor(question).flatMap((lexicon) => {
    const words = spellingsOf(lexicon.asking);
    const known = new Set([...words, ...words.flatMap(unaccented), ...fillerOf(lexicon)]);
    // Require two such words, since a single one may be English, like "algo".
    const own = units.filter((unit) => known.has(unit) && !isAlsoEnglish(lexicon, [unit]));
    return lexicon.script || own.length > 1 ? [...known] : [];
  });
}

const fileNames = once(() => {
  const patterns = new PhrasePatterns<keyof Lexicon['files']>();
  for (const { files } of lexicons()) patterns.add(files.log, 'log').add(files.template, 'template');
  return patterns;
});

const mayContainFileName = phraseTest(FILE_NAMES);

/** Matches any non-ASCII character, or the stem of another language's word for "decisions". */
const MAY_BE_FOREIGN_LOG_NAME = /[^\0-~]|decis[io][oe]|entscheid/i;

/**
 * True if the name is another language's name for a folder of decisions (`log`) or for a template file (`template`).
 */
export function isForeignFileName(kind: keyof Lexicon['files'], name: string): boolean {
  // This runs for every folder of a repository, so a quick test avoids loading the lexicons for most of them.
  if (kind === 'log' && !MAY_BE_FOREIGN_LOG_NAME.test(name.replace(DECISION_WORD, ''))) return false;
  // No lexicon has a long name for a template.
  if (kind === 'template' && isAscii(name) && name.split(/[-_ ]/).length > 4) return false;
  const units = unitsOf(name).filter((unit) => !ADR_WORD.test(unit));
  return mayContainFileName(units.join(' ')) && fileNames().match(units)?.value === kind;
}
