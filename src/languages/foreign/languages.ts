import { once, unique } from '../../base/collections.js';
import type { Lexicon } from '../lexicon.js';
import { type ForeignName, foreignNames } from './names.js';
import { proseLanguage } from './prose.js';
import { mayContainForeignVerb } from './quick-tests.js';
import { containsRoleWord } from './small-words.js';
import type { WordRole } from './tagging.js';

/** Tracks which languages other than English one file uses. It collects the evidence while the file is parsed. */
export class Languages {
  readonly prose: () => Lexicon | undefined;
  readonly mayContainAnyVerb: () => boolean;
  /** True if a heading or label in another language may mean "status". */
  namesStatus = false;
  hasEitherWayLabel = false;
  /** True if a verb such as "supersedes" was skipped because it comes too late in a very long sentence. */
  hasCutSentence = false;
  /** For each language, a weighted count of the file's headings, labels and statuses in it. */
  readonly #votes = new Map<Lexicon, number>();

  constructor(text: string, known?: Lexicon) {
    this.prose = once(() => known ?? proseLanguage(text));
    this.mayContainAnyVerb = once(() => mayContainForeignVerb(text));
  }

  /**
   * Translates a heading or label, given as lower-case words, and counts it as evidence of its language. Words that
   * English has too match only if the prose is in that language.
   */
  name(words: string): ForeignName | undefined {
    const possible = foreignNames(words, this.prose);
    if (!possible.length) return undefined;
    const found = possible.filter(({ isShared, lexicon }) => !isShared || lexicon === this.prose());
    const best = found.filter(({ isWhole }) => isWhole === found[0]?.isWhole);
    const named = (best.length > 1 && best.find(({ lexicon }) => lexicon === this.prose())) || best[0];
    for (const { lexicon, isShared, name } of best) if (!isShared && name !== 'possible status') this.note(lexicon);
    this.namesStatus ||= Boolean(named?.name.endsWith('status'));
    this.hasEitherWayLabel ||= Boolean(named?.isEitherWay);
    return named;
  }

  note(lexicon: Lexicon, weight = 1): void {
    this.#votes.set(lexicon, (this.#votes.get(lexicon) ?? 0) + weight);
  }

  /**
   * Returns the language that most headings, labels and statuses are in, if its count is at least `fewest`. The
   * language of the prose breaks a tie.
   */
  ofHeadingsAndLabels(fewest = 0): Lexicon | undefined {
    if (!this.#votes.size) return undefined;
    const weight = ([lexicon, count]: [Lexicon, number]): number => count + (lexicon === this.prose() ? 0.5 : 0);
    return [...this.#votes].filter(([, count]) => count >= fewest).sort((a, b) => weight(b) - weight(a))[0]?.[0];
  }

  /** Returns the languages that the file is known to use: that of its headings and labels, and that of its prose. */
  all(): Lexicon[] {
    return unique([this.ofHeadingsAndLabels(), this.prose()].filter((lexicon) => lexicon !== undefined));
  }

  /** True if the text contains a word with this role in one of the file's languages. */
  says(role: WordRole, text: string): boolean {
    return this.all().some((lexicon) => containsRoleWord(lexicon, text, role));
  }
}
