import { shorten } from '../../base/text.js';
import type { Claim, TaskLink } from '../adr.js';
import type { Passage } from '../document.js';
import { plainText, sliceInline } from '../markdown/inline.js';
import { weighsOptions } from '../sections.js';
import type { Source } from '../source.js';
import { shapeOf, type Token, tokenize, withAsides } from '../tokens.js';
import { type Clause, type Reading, readClause, type Statement } from './clause.js';
import { isReference, splitSentences } from './phrases.js';
import { openingRecord, withoutLeadIn } from './subjects.js';
import { mayHoldVerb, verbOf } from './verbs.js';
import * as words from './vocabulary.js';

/** What one passage says about supersession. */
export interface PassageClaims {
  claims: Claim[];
  taskLinks: TaskLink[];
  /** Each place where it says that this record is superseded, by the verb's offset. */
  retirements: Map<number, NonNullable<Reading['retires']>>;
}

/** How far a clause reaches on either side of its verb, in tokens. Keeps the cost of an endless sentence linear. */
const REACH = { before: 60, after: 120 };
const RETAINS = words.containing(words.RETENTION);
const TURNED_DOWN =
  /(?:^|[.:—,] )(?:rejected|declined|dismissed|discarded|not chosen|no)(?= [.:—,;]| because| as| since|$)|we (?:rejected|declined|decided against)/;
const INTRODUCES_SUPPOSITION = words.containing(
  `(?:${words.SUPPOSITION}|${words.MODAL}|${words.NEGATION}|like|such as|write|writes|phrases?|wording|forms?)`,
);
const NOTICE = /^(?:! )?(?:note|important|warning|caution|tip|info|update|status)\b/;

const tokensOf = new WeakMap<Passage, Token[]>();

/** A passage's tokens. A label that is not part of the text, as in front matter or a table, is put in front. */
function passageTokens(passage: Passage): Token[] {
  let tokens = tokensOf.get(passage);
  if (!tokens) {
    const { label, whole, value } = passage;
    const labelled = label !== undefined && (whole === value || mayHoldVerb(label));
    tokens = labelled ? [...wordTokens(`${label} :`, whole.start), ...tokenize(value)] : tokenize(whole);
    tokensOf.set(passage, tokens);
  }
  return tokens;
}

function wordTokens(text: string, at: number): Token[] {
  return text.split(' ').map((symbol) => ({ symbol, text: symbol, start: at, end: at }));
}

/** The words that a list item or paragraph continues: "This ADR supersedes:" above it, or a "Supersedes" heading. */
function inheritedOpening(passage: Passage): Token[] {
  if (passage.label !== undefined || passage.kind !== 'paragraph') return [];
  const { lead, section } = passage;
  if (lead && mayHoldVerb(lead.whole.visible) && lead.whole.text.length < 2000) {
    const sentence = splitSentences(passageTokens(lead)).at(-1) ?? [];
    const opens = /(?:[a-z] :|(?:supersedes|supercedes|by))$/.test(shapeOf(sentence)) && !sentence.some(isReference);
    if (opens) return sentence.map((token) => ({ ...token, start: passage.whole.start, end: passage.whole.start }));
  }
  const isVerbHeading = /^(?:super[sc]edes|super[sc]eded by|replaces)$/.test(section.name);
  return isVerbHeading && passage.listDepth <= 1 && (!passage.previous || passage.listDepth)
    ? wordTokens(`${section.name} :`, passage.whole.start)
    : [];
}

interface Setting {
  /** The passage shows or weighs wording, and asserts none of it. */
  unasserted: boolean;
  /** Nothing in it is sure enough to block. */
  doubtful: boolean;
  topic: Token | undefined;
}

function settingOf(passage: Passage, tokens: readonly Token[]): Setting {
  const { lead, previous, section, quoted } = passage;
  const isShort = (other: Passage | undefined): other is Passage =>
    other !== undefined && other.whole.text.length < 2000;
  const intro = passage.listDepth ? lead : quoted && !previous?.quoted ? previous : undefined;
  const introWords =
    isShort(intro) && intro.whole.visible.replace(/[\s*_]+$/, '').endsWith(':')
      ? shapeOf(splitSentences(passageTokens(intro)).at(-1) ?? []).replace(new RegExp(words.ON_ACCEPTANCE, 'g'), '')
      : '';
  const shape = shapeOf(tokens.slice(0, 400));
  const isQuotation = quoted && section.zone !== 'head' && !NOTICE.test(shape);
  const isUnchecked = /^\[ \]/.test(passage.whole.text);
  const aboutRow = passage.kind === 'cell' && passage.label === undefined && lead;
  const isTopicItem = isShort(lead) && (lead.listDepth > 0 || aboutRow);
  const headingTokens =
    section.heading && section.zone !== 'head' && passage.kind !== 'heading' && /\d/.test(section.name)
      ? tokenize(section.heading)
      : [];
  return {
    unasserted:
      section.zone === 'options' ||
      weighsOptions(passage.label ?? '') ||
      weighsOptions(introWords) ||
      (isShort(lead) && lead.listDepth > 0 && weighsOptions(shapeOf(passageTokens(lead).slice(0, 3)))) ||
      INTRODUCES_SUPPOSITION.test(introWords) ||
      (isQuotation && introWords !== '') ||
      TURNED_DOWN.test(shape),
    doubtful:
      isQuotation ||
      isUnchecked ||
      passage.kind === 'title' ||
      passage.label === 'title' ||
      (passage.kind === 'cell' && passage.label === undefined) ||
      RETAINS.test(shape) ||
      /history|change ?log/.test(section.name),
    topic:
      (passage.listDepth ? openingRecord(tokens) : undefined) ??
      (isTopicItem ? openingRecord(passageTokens(lead)) : undefined) ??
      openingRecord(headingTokens),
  };
}

function sourceOf(passage: Passage, inherited: boolean, isStatus: boolean): Claim['source'] {
  if (isStatus) return 'status';
  const { label } = passage;
  const isVerbLabel = label !== undefined && mayHoldVerb(label) && !/\b(?:why|when|if)\b(?! accepted)/.test(label);
  return isVerbLabel || (inherited && !passage.lead) ? 'field' : 'prose';
}

interface FoundClause {
  verbToken: Token;
  sentence: readonly Token[];
  parts: Pick<Clause, 'verb' | 'before' | 'after' | 'previous' | 'host'>;
}

function* clausesOf(tokens: readonly Token[], host?: readonly Token[]): Generator<FoundClause> {
  let previous: readonly Token[] = [];
  const sentences = splitSentences(tokens);
  for (const [order, sentence] of sentences.entries()) {
    for (const [index, token] of sentence.entries()) {
      const verb = token.symbol.length > 6 ? verbOf(token.symbol) : undefined;
      if (!verb && !(token.symbol === 'ASIDE' && mayHoldVerb(token.text))) continue;
      const before = sentence.slice(Math.max(0, index - REACH.before), index);
      if (!verb) {
        yield* clausesOf(token.inner ?? [], before);
        continue;
      }
      let after = sentence.slice(index + 1, index + 1 + REACH.after);
      // "Superseded. See ADR-9." and "Supersedes: ADR-3; ADR-4" run on past the stop.
      for (let next = order + 1; next < Math.min(sentences.length, order + 20); next++) {
        const following = sentences[next] ?? [];
        const seeAlso = after.length === 1 && following[0]?.symbol === 'see';
        const listsMore =
          after.at(-1)?.symbol === ';' &&
          /^REF(?: ASIDE)?(?: [.;])?$/.test(shapeOf(following.slice(0, 4))) &&
          after.some(isReference);
        if (!seeAlso && !listsMore) break;
        after = [...after.slice(0, -1), ...wordTokens(',', token.start), ...following.slice(0, REACH.after)];
      }
      yield { verbToken: token, sentence, parts: { verb, before, after, previous, host } };
    }
    previous = sentence.slice(0, REACH.before);
  }
}

function excerptOf(passage: Passage, sentence: readonly Token[], verb: Token): string {
  const { whole, label } = passage;
  const from = Math.max(whole.start, sentence[0]?.start ?? 0, verb.start - 120);
  const to = Math.min(
    whole === passage.value && label !== undefined ? Infinity : (sentence.at(-1)?.end ?? from),
    verb.end + 400,
  );
  const text = plainText(sliceInline(whole, from - whole.start, Math.max(from, to) - whole.start)).replace(
    /\*\*|__/g,
    '',
  );
  return shorten(label !== undefined && whole === passage.value ? `${label}: ${text}` : text, 100);
}

function toClaim(
  statement: Statement,
  rest: Pick<Claim, 'line' | 'column' | 'source' | 'excerpt'>,
  doubtful: boolean,
): Claim {
  const { newer, older, partial, plain, glosses, inferred } = statement;
  const claim: Claim = { newer, older, partial, plain: plain && !doubtful, ...rest };
  if (glosses.length) claim.glosses = glosses;
  if (inferred) claim.inferred = true;
  return claim;
}

/** `isStatus` says that the passage is, or is part of, the record's status. */
export function readPassageClaims(passage: Passage, source: Source, isStatus: boolean): PassageClaims | undefined {
  const opening = inheritedOpening(passage);
  if (!opening.length && !mayHoldVerb(passage.whole.text) && !mayHoldVerb(passage.label ?? '')) return undefined;
  if (passage.kind === 'front-matter' && !isStatus && passage.label !== 'title' && !mayHoldVerb(passage.label ?? ''))
    return undefined;
  const own =
    isStatus && passage.label !== undefined && !mayHoldVerb(passage.label)
      ? tokenize(passage.value)
      : passageTokens(passage);
  const tokens = opening.length ? [...opening, ...own] : own;
  const setting = settingOf(passage, tokens);
  const claimSource = sourceOf(passage, opening.length > 0, isStatus);
  const above =
    passage.previous && passage.previous.whole.text.length < 2000 && !passage.listDepth ? passage.previous : undefined;
  const followsOtherRecord =
    above !== undefined && /^it\b/i.test(own[0]?.text ?? '') && withAsides(passageTokens(above)).some(isReference);
  const found: PassageClaims = { claims: [], taskLinks: [], retirements: new Map() };

  for (const { verbToken, sentence, parts } of clausesOf(tokens)) {
    const opensStatus =
      isStatus &&
      !passage.previous?.section.name.startsWith('status') &&
      !parts.previous.length &&
      !parts.host &&
      !/\b(?:accepted|approved|implemented|proposed)\b/.test(shapeOf(parts.before)) &&
      !withoutLeadIn(parts.before).length;
    const reading = readClause({
      ...parts,
      source: parts.previous.length && claimSource === 'field' ? 'prose' : claimSource,
      zone: passage.section.zone,
      topic: setting.topic,
      followsOtherRecord,
      listsRelations: isStatus,
      opensStatus,
    });
    const place = { ...source.locate(verbToken.start), source: claimSource };
    for (const statement of reading.statements) {
      // Among the options, only a report on other records or a note on this one says anything.
      if (
        setting.unasserted &&
        (statement.newer === 'self' ||
          passage.section.zone !== 'options' ||
          (statement.older === 'self' && !statement.partial))
      )
        continue;
      const excerpt = excerptOf(passage, sentence, verbToken);
      found.claims.push(toClaim(statement, { ...place, excerpt }, setting.doubtful || setting.unasserted));
    }
    if (setting.unasserted && !isStatus) continue;
    found.taskLinks.push(...reading.taskLinks);
    if (reading.retires) found.retirements.set(verbToken.start, reading.retires);
  }
  return found;
}
