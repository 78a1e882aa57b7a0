import { once } from '../base/collections.js';
import { wordsOf } from '../base/words.js';
import type { Document, ParserTerms } from '../formats/document.js';
import { fieldSplitter, labelName } from '../formats/fields.js';
import type { Format } from '../formats/format.js';
import { datedStatusLabel } from '../languages/en/record-words.js';
import { FOREIGN_LABELS } from '../languages/foreign/clues.js';
import { Languages } from '../languages/foreign/languages.js';
import type { Lexicon } from '../languages/lexicon.js';
import { isProposalSeries } from '../languages/proposals.js';
import { WORDS } from '../languages/registry.js';
import { isClassicSection, sectionName, zoneOf } from '../languages/sections.js';
import { statusPhraseAt } from '../languages/status-phrases.js';
import { adoptStatusSynonym, resolveForeignStatusNames } from './status/names.js';

export interface ParsedDocument extends Document {
  languages: Languages;
}

const splitter = once(() => {
  const { labels } = WORDS;
  const widened = ({ source }: RegExp, ...names: ('status' | 'date')[]): RegExp =>
    new RegExp([source, ...names.map((name) => FOREIGN_LABELS[name])].join('|'));
  const dated = new RegExp(`${datedStatusLabel(FOREIGN_LABELS.status)}|${labels.known.source}`);
  return fieldSplitter({
    ...labels,
    known: widened(dated, 'status', 'date'),
    colonless: widened(labels.colonless, 'status', 'date'),
    bare: widened(labels.bare, 'status'),
  });
});

/** Normalises a label to lower-case words, and translates it to English if it is a known name in another language. */
export function labelIn(languages: Languages, written: string): string {
  const words = labelName(written);
  return WORDS.labels.status.test(words) || words === 'date' ? words : (languages.name(words)?.name ?? words);
}

const tableWords = once((): ParserTerms['table'] => ({
  ...WORDS.labels,
  isStatus: (words) => !WORDS.labels.ofEvent.test(words) && statusPhraseAt(words.split(' ')) !== undefined,
}));

function termsFor(languages: Languages): ParserTerms {
  const labelOf = (written: string): string => labelIn(languages, written);
  return {
    sectionName: (heading) => sectionName(heading, languages),
    labelOf,
    isClassicSection,
    zoneOf,
    notice: WORDS.sections.notice,
    isUntitled(heading) {
      const named = languages.name(wordsOf(heading.slice(0, 40)).join(' '));
      return WORDS.sections.untitled.test(named?.isWhole ? named.name : heading);
    },
    isProposalLabel: isProposalSeries,
    splitFields: (inline, inPreamble) => splitter()(inline, inPreamble, labelOf),
    table: tableWords(),
  };
}

/**
 * Parses a file into sections and fields, in any supported language. Pass `language` for a blank record, which has too
 * few words for its language to be detected.
 */
export function parseDocument(text: string, format: Format, language?: Lexicon): ParsedDocument {
  const languages = new Languages(text, language);
  const document = Object.assign(format.parse(text, termsFor(languages)), { format, languages });
  if (languages.namesStatus) resolveForeignStatusNames(document, languages);
  adoptStatusSynonym(document, languages);
  return document;
}
