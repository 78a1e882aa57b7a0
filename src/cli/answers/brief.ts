import { countWhile, memoize, tally } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { capitalize, listed, plural, shorten, squeeze } from '../../base/prose.js';
import type { Brief, Briefed } from '../../engine/ask/brief.js';
import { shortenQuote } from '../../record/quote.js';
import type { Headline } from '../../report/answers.js';
import { EMPTY_ANSWER_CAUTION, shownId, statusSuffix, uncertainRelationText } from '../../report/record-labels.js';
import { blockQuote, codeSpan, escapedWords, inlineQuote } from './markdown.js';

/** How much of a decision the brief shows: the whole quote, a shortened quote, only the title, or nothing. */
type DetailLevel = 'full' | 'short' | 'title' | 'omitted';

interface FittedBrief {
  markdown: string;
  decisions: (Headline & { shown: DetailLevel })[];
  related: (Headline & { shown: DetailLevel; files: string[]; reasons: string[] })[];
}

const SHORT_CHARS = 220;
const MOST_CHANGES = 6;
/**
 * The share of the character budget that is reserved for quoting the most relevant decisions in full, however many
 * titles compete for the space.
 */
const SHARE_FOR_FULL_QUOTES = 0.4;

const MOST_FILES = 10;

const nameOf = (record: Headline): string => escapedWords(`${shownId(record)}: ${shorten(record.title, 200)}`);

/** One list item for each amendment, partial supersession or uncertain relation that affects the record. */
function amendmentLines({ changes: changers, addenda, uncertain = [] }: Briefed, isQuoted: boolean): string[] {
  const changes = [
    ...changers.map((by) => ({
      lead: `${by.supersedes ? 'Superseded in part' : 'Amended'} by ${nameOf(by)}${by.changedBy ? escapedWords(` (itself amended by ${listed(by.changedBy)})`) : ''}`,
      quote: by.decision,
    })),
    ...addenda.map(({ blocks, isCut }) =>
      blocks[0]?.kind === 'heading'
        ? {
            lead: `Amended in place, under ${inlineQuote(shortenQuote({ blocks: blocks.slice(0, 1) }, 120))}`,
            quote: { blocks: blocks.slice(1), isCut },
          }
        : { lead: 'Amended in place', quote: { blocks, isCut } },
    ),
    ...uncertain.map((one) => ({
      lead: escapedWords(`${capitalize(uncertainRelationText(one))} (uncertain: ${one.reason})`),
      quote: { blocks: [] },
    })),
  ];
  const lines = changes
    .slice(0, MOST_CHANGES)
    .map(
      ({ lead, quote }) =>
        `- ${lead}${isQuoted && quote.blocks.length ? ` — ${inlineQuote(shortenQuote(quote, SHORT_CHARS))}` : ''}`,
    );
  return changes.length > lines.length
    ? [...lines, `- And ${plural(changes.length - lines.length, 'more amendment')}`]
    : lines;
}

/** The Markdown for one record. `isAmbiguous` means that another record in the brief has the same id. */
function recordMarkdown(record: Briefed, detail: DetailLevel, isAmbiguous: boolean): string {
  const { decision, addenda, date, path, suggestion } = record;
  if (detail === 'omitted') return '';
  if (detail === 'title') {
    const amended = escapedWords(statusSuffix(record)) || (addenda.length ? ' (amended)' : '');
    return `- ${nameOf(record)}${amended}${isAmbiguous ? ` · ${codeSpan(path)}` : ''}`;
  }
  const source = decision.source === 'decision' ? '' : `it has no decision section, so this is its ${decision.source}`;
  return [
    `## ${nameOf(record).replace(/#$/, '\\#')}`,
    suggestion &&
      `Suggested for ${listed(suggestion.files.map(codeSpan), 2)}: ${escapedWords(suggestion.reasons.join('; '))}.`,
    [codeSpan(path), date, decision.blocks.length ? source : 'it has no text'].filter(Boolean).join(' · '),
    decision.blocks.length && blockQuote(detail === 'full' ? decision : shortenQuote(decision, SHORT_CHARS)),
    amendmentLines(record, detail === 'full').join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function introduction({ paths, decisions, inForce, others }: Brief): string {
  const rest = others ? ` ${plural(others, 'other record')} ${others > 1 ? 'are' : 'is'} not in force.` : '';
  const { length: linked } = decisions.filter(({ suggestion }) => !suggestion);
  const subject = listed(paths.map(codeSpan));
  const count = !paths.length
    ? `${plural(inForce, 'decision')} ${inForce === 1 ? 'is' : 'are'} in force.${rest}`
    : linked
      ? `${linked} of ${plural(inForce, 'decision')} in force ${linked > 1 ? 'govern' : 'governs'} ${subject}.`
      : `None of ${plural(inForce, 'decision')} in force is linked to ${subject} by a citation, a path or a scope${decisions.length ? '' : ', and none has enough words or commits in common to be suggested'}. ${EMPTY_ANSWER_CAUTION} Run \`adr-guard search <words>\` for what you mean to change.`;
  return `# Decisions in force\n\n${count}`;
}

/** With a smaller character budget than this, the section on deprecated records is left out. */
const MIN_CHARS_FOR_DEPRECATED = 4000;

function deprecatedSection({ deprecated }: Brief): string {
  const items = deprecated.map((record) => {
    const advice = record.advice
      ? ` Its advice: “${escapedWords(shorten(squeeze(record.advice.text), SHORT_CHARS * 1.5))}”`
      : '';
    return `- ${nameOf(record)} (${escapedWords(shorten(record.reasons.join('; '), 100))}).${advice}`;
  });
  return items.length ? `# Deprecated, with nothing in force in its place\n\n${items.join('\n')}` : '';
}

const SUGGESTIONS =
  '# Suggestions\n\nThese are in force too. Nothing links them to these paths, so judge whether they apply.';

/** The last line, which says what was shortened or left out to fit the budget. Empty if nothing was. */
function omissionsNote(
  ranked: readonly Briefed[],
  detailOf: (record: Briefed) => DetailLevel,
  isShortened: (record: Briefed) => boolean,
): string {
  const [titled = 0, omitted = 0] = ['title', 'omitted'].map(
    (detail) => ranked.filter((one) => detailOf(one) === detail).length,
  );
  const ids = ranked.filter((one) => detailOf(one) === 'omitted').map((one) => escapedWords(shownId(one)));
  const short = ranked.filter(isShortened).length;
  const parts = [
    short && `${short} shortened`,
    titled && `${titled} by title only`,
    omitted && `${omitted} left out (${listed(ids, 5)})`,
  ].filter(Boolean);
  return parts.length ? `To fit the size limit: ${parts.join(', ')}. \`adr-guard show <id>\` shows each in full.` : '';
}

/**
 * Lists the steps that shrink the brief, in the order to try them. Each step lowers the detail of one decision, and the
 * least relevant decisions go first.
 */
function shrinkingSteps(
  ranked: readonly Briefed[],
  mostChars: number,
  lengthOf: (record: Briefed, detail: DetailLevel) => number,
): [Briefed, DetailLevel][] {
  let room = mostChars * SHARE_FOR_FULL_QUOTES;
  const best = ranked.filter((record) => {
    if (room >= 0) room -= lengthOf(record, 'full');
    return room >= 0;
  });
  // If even the most relevant decision is too long to quote in full, try to keep a shortened quote of it.
  const shortQuoted = ranked
    .slice(0, best.length ? 0 : 1)
    .filter((record) => lengthOf(record, 'short') < mostChars * 0.6);
  const [first, rest] = [best.toReversed(), ranked.slice(best.length + shortQuoted.length).toReversed()];
  const all = (records: readonly Briefed[], ...details: DetailLevel[]): [Briefed, DetailLevel][] =>
    details.flatMap((detail) => records.map((record): [Briefed, DetailLevel] => [record, detail]));
  return [
    ...all(rest, 'short', 'title'),
    ...all(shortQuoted, 'short'),
    ...all(rest, 'omitted'),
    ...all(first, 'short'),
    ...all([...first, ...shortQuoted], 'title', 'omitted'),
  ];
}

/** Renders the brief as Markdown of at most `mostChars` characters, with as few shrinking steps as possible. */
export function fitBrief(brief: Brief, mostChars: number): FittedBrief {
  const { decisions } = brief;
  const idCounts = tally(decisions.map(({ id }) => id));
  const entryOf = memoize((record: Briefed) =>
    memoize((detail: DetailLevel) => recordMarkdown(record, detail, idCounts.get(record.id) !== 1)),
  );
  const ranked = decisions.toSorted((a, b) => a.rank - b.rank);
  const steps = shrinkingSteps(ranked, mostChars, (record, detail) => entryOf(record)(detail).length);
  // Renders the brief with the first `count` steps applied.
  const renderAfter = (count: number): FittedBrief => {
    const details = new Map(steps.slice(0, count));
    const detailOf = (record: Briefed): DetailLevel => details.get(record) ?? 'full';
    const section = (records: readonly Briefed[], titlesHeading: string): string[] => {
      const given = (...wanted: DetailLevel[]): string[] =>
        records
          .filter((record) => wanted.includes(detailOf(record)))
          .map((record) => entryOf(record)(detailOf(record)));
      const [quoted, titles] = [given('full', 'short'), given('title')];
      return [...quoted, quoted.length && titles.length ? titlesHeading : '', titles.join('\n')].filter(Boolean);
    };
    const linked = decisions.filter(({ suggestion }) => !suggestion);
    const suggested = decisions.filter(({ suggestion }) => suggestion);
    const suggestions = section(suggested, '## Also suggested');
    const isShortened = (record: Briefed): boolean =>
      detailOf(record) === 'short' && entryOf(record)('short') !== entryOf(record)('full');
    const parts = [
      introduction(brief),
      ...section(linked, '## Also in force'),
      mostChars >= MIN_CHARS_FOR_DEPRECATED && deprecatedSection(brief),
      suggestions.length && SUGGESTIONS,
      ...suggestions,
      omissionsNote(ranked, detailOf, isShortened),
    ];
    const asShown = (record: Briefed): FittedBrief['decisions'][number] => {
      const { path, id, folder, title, status, uncertain } = record;
      return {
        path,
        id,
        ...(folder && { folder }),
        title,
        status,
        ...(uncertain && { uncertain }),
        shown: detailOf(record),
      };
    };
    return {
      markdown: `${parts.filter(Boolean).join('\n\n')}\n`,
      decisions: linked.map(asShown),
      related: suggested.map((record) => {
        const { files = [], reasons = [] } = record.suggestion ?? {};
        return { ...asShown(record), files: files.slice(0, MOST_FILES), reasons };
      }),
    };
  };
  const isOver = ({ markdown }: FittedBrief): boolean => markdown.length > mostChars;
  // If the titles alone exceed the budget, skip ahead to the first step that omits a decision.
  const mustOmit = ranked.reduce((sum, { id, title }) => sum + id.length + Math.min(title.length, 200), 0) > mostChars;
  const skippedSteps = mustOmit ? steps.findIndex(([, detail]) => detail === 'omitted') : 0;
  const first = renderAfter(skippedSteps);
  if (!isOver(first)) return first;
  const fitted = renderAfter(
    skippedSteps + 1 + countWhile([...steps.keys()].slice(skippedSteps), (step) => isOver(renderAfter(step + 1))),
  );
  if (!isOver(fitted)) return fitted;
  const least = { ...fitted, markdown: `${plural(decisions.length, 'decision')} left out.\n` };
  if (isOver(least))
    throw new UserError(`nothing fits in ${plural(mostChars, 'character')}`, 'give a larger --max-chars');
  return least;
}
