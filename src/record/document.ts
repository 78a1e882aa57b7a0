import { once } from '../base/collections.js';
import { wordsOf } from '../base/words.js';
import type { Document, Terms } from '../formats/document.js';
import { fieldSplitter, labelName } from '../formats/fields.js';
import type { Format } from '../formats/format.js';
import { FOREIGN_LABELS } from '../languages/foreign/clues.js';
import { Languages } from '../languages/foreign/languages.js';
import type { Lexicon } from '../languages/lexicon.js';
import { isProposalSeries } from '../languages/proposals.js';
import { WORDS } from '../languages/registry.js';
import { isClassicSection, sectionName, zoneOf } from '../languages/sections.js';
import { statusPhraseAt } from '../languages/status-phrases.js';
import { adoptStatusName, settleStatusNames } from './status/names.js';

export interface ParsedDocument extends Document {
  languages: Languages;
}

const splitter = once(() => {
  const { labels } = WORDS;
  const widened = ({ source }: RegExp, ...names: ('status' | 'date')[]): RegExp =>
    new RegExp([source, ...names.map((name) => FOREIGN_LABELS[name])].join('|'));
  const dated = new RegExp(String.raw`(?:status|${FOREIGN_LABELS.status}) \([\d./-]{8,10}\)|${labels.known.source}`);
  return fieldSplitter({
    ...labels,
    known: widened(dated, 'status', 'date'),
    colonless: widened(labels.colonless, 'status', 'date'),
    bare: widened(labels.bare, 'status'),
  });
});

export function labelIn(languages: Languages, written: string): string {
  const words = labelName(written);
  return WORDS.labels.status.test(words) || words === 'date' ? words : (languages.name(words)?.name ?? words);
}

const tableWords = once((): Terms['table'] => ({
  ...WORDS.labels,
  isStatus: (words) => !WORDS.labels.ofEvent.test(words) && statusPhraseAt(words.split(' ')) !== undefined,
}));

function termsFor(languages: Languages): Terms {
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

/** The file's sections and fields, in any of the languages. A blank record has too few words to show its own. */
export function parseDocument(text: string, format: Format, language?: Lexicon): ParsedDocument {
  const languages = new Languages(text, language);
  const document = Object.assign(format.parse(text, termsFor(languages)), { format, languages });
  if (languages.namesStatus) settleStatusNames(document, languages);
  adoptStatusName(document, languages);
  return document;
}
