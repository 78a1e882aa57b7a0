import { unique } from '../../base/collections.js';
import type { Lexicon, Phrases } from '../lexicon.js';
import { lexicons } from '../lexicons/all.js';
import { isAlsoEnglish, namesOf, spellingsOf, unaccented, unitsOf } from './phrases.js';

// What every English record needs of the lexicons. The build works it out, so this module exports only plain data.

/** Enough of a phrase to find it: its longest word that English lacks, or its first two characters. */
function cluesTo(lexicon: Lexicon, phrases: readonly Phrases[], countsEnglish = false): string[] {
  return phrases
    .flatMap(spellingsOf)
    .flatMap((spelling) => [spelling, ...unaccented(spelling)])
    .flatMap((spelling) => {
      const units = unitsOf(spelling.replace(/ ….*/, ''));
      if (lexicon.script) return units.slice(0, 2).join('');
      const own = units.filter((unit) => !isAlsoEnglish(lexicon, [unit]));
      return (own.length || !countsEnglish ? own : units).sort((a, b) => b.length - a.length)[0] ?? [];
    });
}

/** Alternatives for a pattern, in the Latin script and in the others. */
export interface Clues {
  latin: string;
  others: string;
}

function cluesOf(phrasesOf: (lexicon: Lexicon) => Phrases[], countsEnglish?: boolean): Clues {
  const inScript = (isLatin: boolean): string => {
    const chosen = lexicons().filter(({ script }) => !script === isLatin);
    return unique(chosen.flatMap((lexicon) => cluesTo(lexicon, phrasesOf(lexicon), countsEnglish)))
      .sort()
      .join('|');
  };
  return { latin: inScript(true), others: inScript(false) };
}

export const VERB_CLUES = cluesOf(({ verbs, statuses }) => [
  statuses.superseded,
  ...Object.values(verbs).flatMap(Object.values),
]);

export const STATUS_CLUES = cluesOf(({ statuses }) => Object.values(statuses));

export const NAME_CLUES = cluesOf((lexicon) => namesOf(lexicon).map(([, phrases]) => phrases), true).latin;

/** Alternatives for a pattern: the labels of this field, where English has no such word. */
function labelsOf(name: 'status' | 'date'): string {
  const spellings = lexicons().flatMap((lexicon) =>
    spellingsOf(lexicon.names[name]).filter((one) => !one.includes(' ') && !isAlsoEnglish(lexicon, unitsOf(one))),
  );
  return unique(spellings).join('|');
}

export const FOREIGN_LABELS = { status: labelsOf('status'), date: labelsOf('date') };
