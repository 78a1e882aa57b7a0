import { memoize, once } from '../../base/collections.js';
import { escapeRegExp } from '../../base/patterns.js';
import type { Lexicon } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { FILE_NAMES, FILLERS, QUESTIONS } from './clues.js';
import { isAlsoEnglish, isAscii, lexiconsFor, Patterns, spellingsOf, unaccented, unitsOf } from './phrases.js';
import { isCommonEnglish } from './prose.js';
import { phraseTest } from './traces.js';

const questionsOf = memoize(({ titles }: Lexicon) => new Patterns<true>().add(titles.question, true));

const fillerOf = memoize(({ titles }: Lexicon) => {
  const spellings = spellingsOf(titles.filler).flatMap((spelling) => [spelling, ...unaccented(spelling)]);
  return new Set(spellings.sort((a, b) => b.length - a.length));
});

/** A title is too short to count its words, so one small word that English lacks decides. */
function isIn(lexicon: Lexicon, units: readonly string[]): boolean {
  return (
    units.some((unit) => fillerOf(lexicon).has(unit) && !isAlsoEnglish(lexicon, [unit])) && !units.some(isCommonEnglish)
  );
}

const mayHoldQuestion = phraseTest(QUESTIONS);

export function isForeignQuestion(title: string): boolean {
  if (!mayHoldQuestion(title)) return false;
  const units = unitsOf(title.slice(0, 600));
  return lexiconsFor(title).some((lexicon) => {
    const found = questionsOf(lexicon).match(units);
    return found && (!isAlsoEnglish(lexicon, found.units) || isIn(lexicon, units) || !isAscii(title));
  });
}

/** A Korean particle ends its word. */
const unspacedFiller = memoize(
  (lexicon: Lexicon) => new RegExp(`(?:${[...fillerOf(lexicon)].map(escapeRegExp).join('|')})(?![가-힣])`, 'g'),
);

const mayHoldFiller = phraseTest(FILLERS);

/** The title without the words that say nothing in its language. One in capitals is a name, such as "OS". */
export function withoutForeignFiller(written: string): string {
  const title = written.normalize('NFC');
  if (!mayHoldFiller(title)) return title;
  const units = unitsOf(title);
  return lexiconsFor(title).reduce((rest, lexicon) => {
    if (lexicon.script) return rest.replace(unspacedFiller(lexicon), ' ');
    const isFiller = (word: string): boolean => fillerOf(lexicon).has(word.toLowerCase()) && !/^[A-Z]{2,}$/.test(word);
    return isIn(lexicon, units) ? rest.replace(/[a-zà-ÿ]+/gi, (word) => (isFiller(word) ? ' ' : word)) : rest;
  }, title);
}

/** The filler and the words of asking of each language that a question may be in. */
export function foreignAskingWords(question: string): string[] {
  const units = unitsOf(question.normalize('NFC'));
  return lexiconsFor(question).flatMap((lexicon) => {
    const words = spellingsOf(lexicon.asking);
    const known = new Set([...words, ...words.flatMap(unaccented), ...fillerOf(lexicon)]);
    // One such word may be an English one, as "algo" is.
    const own = units.filter((unit) => known.has(unit) && !isAlsoEnglish(lexicon, [unit]));
    return lexicon.script || own.length > 1 ? [...known] : [];
  });
}

const fileNames = once(() => {
  const patterns = new Patterns<keyof Lexicon['files']>();
  for (const { files } of lexicons()) patterns.add(files.log, 'log').add(files.template, 'template');
  return patterns;
});

const mayHoldFileName = phraseTest(FILE_NAMES);

/** Whether a folder is named for decisions, or a file as their template. */
export function isForeignFileName(kind: keyof Lexicon['files'], name: string): boolean {
  // Every folder of a repository is asked about, and the lexicons are not loaded for those.
  if (kind === 'log' && !/[^\0-~]|decis[io][oe]|entscheid/i.test(name.replace(/decisions?\b/i, ''))) return false;
  // No lexicon has a long name for a template.
  if (kind === 'template' && isAscii(name) && name.split(/[-_ ]/).length > 4) return false;
  const units = unitsOf(name).filter((unit) => !/^adrs?$/.test(unit));
  return mayHoldFileName(units.join(' ')) && fileNames().match(units)?.value === kind;
}
