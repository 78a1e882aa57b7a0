import { once, unique } from '../../base/collections.js';
import type { Lexicon } from '../lexicon.js';
import type { Role } from './gloss.js';
import { foreignNames, type Named } from './names.js';
import { proseLanguage } from './prose.js';
import { holdsWord } from './small-words.js';
import { mayHoldForeignVerb } from './traces.js';

/** The languages of one file besides English, learnt as it is read. */
export class Languages {
  readonly prose: () => Lexicon | undefined;
  readonly mayHoldVerb: () => boolean;
  namesStatus = false;
  hasEitherWayLabel = false;
  /** A verb of a relation stands too far into its sentence to be read. */
  hasCutSentence = false;
  /** How many of its headings, labels and statuses are in each. */
  readonly #votes = new Map<Lexicon, number>();

  constructor(text: string, known?: Lexicon) {
    this.prose = once(() => known ?? proseLanguage(text));
    this.mayHoldVerb = once(() => mayHoldForeignVerb(text));
  }

  /** What these lower-case words name. Words that English has too count only in a text of their language. */
  name(words: string): Named | undefined {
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

  /** That of its headings, labels and status, if they are this many. Between two alike, the prose decides. */
  ofForm(fewest = 0): Lexicon | undefined {
    if (!this.#votes.size) return undefined;
    const weight = ([lexicon, count]: [Lexicon, number]): number => count + (lexicon === this.prose() ? 0.5 : 0);
    return [...this.#votes].filter(([, count]) => count >= fewest).sort((a, b) => weight(b) - weight(a))[0]?.[0];
  }

  /** Those that it is known to use. */
  all(): Lexicon[] {
    return unique([this.ofForm(), this.prose()].filter((lexicon) => lexicon !== undefined));
  }

  /** Whether this part of the file holds such a word of one of them. */
  says(role: Role, text: string): boolean {
    return this.all().some((lexicon) => holdsWord(lexicon, text, role));
  }
}
