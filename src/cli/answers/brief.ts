import { countWhile, memoize, tally } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { capitalize, listed, plural, shorten, squeeze } from '../../base/prose.js';
import type { Brief, Briefed } from '../../engine/ask/brief.js';
import { shortened } from '../../record/quote.js';
import type { Headline } from '../../report/answers.js';
import { doubtWords, NOT_PERMISSION, shownId, standingNote } from '../../report/standing.js';
import { blockQuote, code, inlineQuote, words } from './markdown.js';

/** How much of a decision is given. */
type Extent = 'full' | 'short' | 'title' | 'omitted';

export interface FittedBrief {
  markdown: string;
  decisions: (Headline & { shown: Extent })[];
  related: (Headline & { shown: Extent; files: string[]; reasons: string[] })[];
}

const SHORT_CHARS = 220;
const MOST_CHANGES = 6;
/** So much of a budget is kept for quoting the most relevant, however many titles there are. */
const SHARE_OF_BEST = 0.4;

const MOST_FILES = 10;

const nameOf = (record: Headline): string => words(`${shownId(record)}: ${shorten(record.title, 200)}`);

function changesOf({ changes: changers, addenda, uncertain = [] }: Briefed, isQuoted: boolean): string[] {
  const changes = [
    ...changers.map((by) => ({
      lead: `${by.supersedes ? 'Superseded in part' : 'Amended'} by ${nameOf(by)}${by.changedBy ? words(` (itself amended by ${listed(by.changedBy)})`) : ''}`,
      quote: by.decision,
    })),
    ...addenda.map(({ blocks, isCut }) =>
      blocks[0]?.kind === 'heading'
        ? {
            lead: `Amended in place, under ${inlineQuote(shortened({ blocks: blocks.slice(0, 1) }, 120))}`,
            quote: { blocks: blocks.slice(1), isCut },
          }
        : { lead: 'Amended in place', quote: { blocks, isCut } },
    ),
    ...uncertain.map((one) => ({
      lead: words(`${capitalize(doubtWords(one))} (uncertain: ${one.reason})`),
      quote: { blocks: [] },
    })),
  ];
  const lines = changes
    .slice(0, MOST_CHANGES)
    .map(
      ({ lead, quote }) =>
        `- ${lead}${isQuoted && quote.blocks.length ? ` — ${inlineQuote(shortened(quote, SHORT_CHARS))}` : ''}`,
    );
  return changes.length > lines.length
    ? [...lines, `- And ${plural(changes.length - lines.length, 'more amendment')}`]
    : lines;
}

function entry(record: Briefed, extent: Extent, isAmbiguous: boolean): string {
  const { decision, addenda, date, path, suggestion } = record;
  if (extent === 'omitted') return '';
  if (extent === 'title') {
    const amended = words(standingNote(record)) || (addenda.length ? ' (amended)' : '');
    return `- ${nameOf(record)}${amended}${isAmbiguous ? ` · ${code(path)}` : ''}`;
  }
  const source = decision.source === 'decision' ? '' : `it marks no decision, and this is its ${decision.source}`;
  return [
    `## ${nameOf(record).replace(/#$/, '\\#')}`,
    suggestion && `Suggested for ${listed(suggestion.files.map(code), 2)}: ${words(suggestion.reasons.join('; '))}.`,
    [code(path), date, decision.blocks.length ? source : 'it has no text'].filter(Boolean).join(' · '),
    decision.blocks.length && blockQuote(extent === 'full' ? decision : shortened(decision, SHORT_CHARS)),
    changesOf(record, extent === 'full').join('\n'),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function opening({ paths, decisions, inForce, others }: Brief): string {
  const rest = others ? ` ${plural(others, 'other record')} ${others > 1 ? 'are' : 'is'} not.` : '';
  const { length: linked } = decisions.filter(({ suggestion }) => !suggestion);
  const subject = listed(paths.map(code));
  const count = !paths.length
    ? `${plural(inForce, 'decision')} ${inForce === 1 ? 'is' : 'are'} in force.${rest}`
    : linked
      ? `${linked} of ${plural(inForce, 'decision')} in force ${linked > 1 ? 'govern' : 'governs'} ${subject}.`
      : `None of ${plural(inForce, 'decision')} in force is linked to ${subject} by a citation, a path or a scope${decisions.length ? '' : ', and none has enough words or commits in common to be suggested'}. ${NOT_PERMISSION} Run \`adr-guard search <words>\` for what you mean to change.`;
  return `# Decisions in force\n\n${count}`;
}

const ROOM_FOR_DEPRECATED = 4000;

function deprecatedOf({ deprecated }: Brief): string {
  const items = deprecated.map((record) => {
    const advice = record.advice
      ? ` Its advice: “${words(shorten(squeeze(record.advice.text), SHORT_CHARS * 1.5))}”`
      : '';
    return `- ${nameOf(record)} (${words(shorten(record.reasons.join('; '), 100))}).${advice}`;
  });
  return items.length ? `# Deprecated, with nothing in force in its place\n\n${items.join('\n')}` : '';
}

const SUGGESTIONS =
  '# Suggestions\n\nThese are in force too. Nothing links them to these paths, so judge whether they apply.';

function closing(
  ranked: readonly Briefed[],
  extentOf: (record: Briefed) => Extent,
  isShortened: (record: Briefed) => boolean,
): string {
  const [titled = 0, omitted = 0] = ['title', 'omitted'].map(
    (extent) => ranked.filter((one) => extentOf(one) === extent).length,
  );
  const ids = ranked.filter((one) => extentOf(one) === 'omitted').map((one) => words(shownId(one)));
  const short = ranked.filter(isShortened).length;
  const parts = [
    short && `${short} shortened`,
    titled && `${titled} by title only`,
    omitted && `${omitted} left out (${listed(ids, 5)})`,
  ].filter(Boolean);
  return parts.length ? `To fit: ${parts.join(', ')}. \`adr-guard show <id>\` has each.` : '';
}

/** Each step gives less of one decision, the least relevant first. */
function stepsFor(
  ranked: readonly Briefed[],
  mostChars: number,
  lengthOf: (record: Briefed, extent: Extent) => number,
): [Briefed, Extent][] {
  let room = mostChars * SHARE_OF_BEST;
  const best = ranked.filter((record) => {
    if (room >= 0) room -= lengthOf(record, 'full');
    return room >= 0;
  });
  // The very best may be too long for that room, and still have its first sentence.
  const briefest = ranked.slice(0, best.length ? 0 : 1).filter((record) => lengthOf(record, 'short') < mostChars * 0.6);
  const [first, rest] = [best.toReversed(), ranked.slice(best.length + briefest.length).toReversed()];
  const all = (records: readonly Briefed[], ...extents: Extent[]): [Briefed, Extent][] =>
    extents.flatMap((extent) => records.map((record): [Briefed, Extent] => [record, extent]));
  return [
    ...all(rest, 'short', 'title'),
    ...all(briefest, 'short'),
    ...all(rest, 'omitted'),
    ...all(first, 'short'),
    ...all([...first, ...briefest], 'title', 'omitted'),
  ];
}

/** The brief as Markdown of at most `mostChars`. */
export function fitBrief(brief: Brief, mostChars: number): FittedBrief {
  const { decisions } = brief;
  const holders = tally(decisions.map(({ id }) => id));
  const entryOf = memoize((record: Briefed) =>
    memoize((extent: Extent) => entry(record, extent, holders.get(record.id) !== 1)),
  );
  const ranked = decisions.toSorted((a, b) => a.rank - b.rank);
  const steps = stepsFor(ranked, mostChars, (record, extent) => entryOf(record)(extent).length);
  const after = (count: number): FittedBrief => {
    const extents = new Map(steps.slice(0, count));
    const extentOf = (record: Briefed): Extent => extents.get(record) ?? 'full';
    const section = (records: readonly Briefed[], titlesHeading: string): string[] => {
      const given = (...wanted: Extent[]): string[] =>
        records
          .filter((record) => wanted.includes(extentOf(record)))
          .map((record) => entryOf(record)(extentOf(record)));
      const [quoted, titles] = [given('full', 'short'), given('title')];
      return [...quoted, quoted.length && titles.length ? titlesHeading : '', titles.join('\n')].filter(Boolean);
    };
    const linked = decisions.filter(({ suggestion }) => !suggestion);
    const suggested = decisions.filter(({ suggestion }) => suggestion);
    const suggestions = section(suggested, '## Also suggested');
    const isShortened = (record: Briefed): boolean =>
      extentOf(record) === 'short' && entryOf(record)('short') !== entryOf(record)('full');
    const parts = [
      opening(brief),
      ...section(linked, '## Also in force'),
      mostChars >= ROOM_FOR_DEPRECATED && deprecatedOf(brief),
      suggestions.length && SUGGESTIONS,
      ...suggestions,
      closing(ranked, extentOf, isShortened),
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
        shown: extentOf(record),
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
  // If the titles alone are too many, the steps that leave nothing out need not be tried.
  const mustOmit = ranked.reduce((sum, { id, title }) => sum + id.length + Math.min(title.length, 200), 0) > mostChars;
  const untried = mustOmit ? steps.findIndex(([, extent]) => extent === 'omitted') : 0;
  const first = after(untried);
  if (!isOver(first)) return first;
  const fitted = after(untried + 1 + countWhile([...steps.keys()].slice(untried), (step) => isOver(after(step + 1))));
  if (!isOver(fitted)) return fitted;
  const least = { ...fitted, markdown: `${plural(decisions.length, 'decision')} left out.\n` };
  if (isOver(least))
    throw new UserError(`nothing fits in ${plural(mostChars, 'character')}`, 'give a larger --max-chars');
  return least;
}
