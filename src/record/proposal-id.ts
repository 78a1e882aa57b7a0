import { LazyPattern } from '../base/lazy-pattern.js';
import type { Document } from '../formats/document.js';
import { THIS_PROPOSAL } from '../languages/en/record-words.js';
import {
  isProposalSeries,
  PROPOSAL_ENDING,
  PROPOSAL_WORD,
  proposalSeriesOf,
  usualIdSeparator,
} from '../languages/proposals.js';
import { spanOfWords } from './excerpt.js';
import type { ProposalMark } from './own-id-facts.js';
import { readTitle } from './title.js';

const MAY_HOLD_ID = new RegExp(String.raw`${PROPOSAL_ENDING}\W{0,3}\d`, 'i');
/** Matches the label of a field that gives a proposal's number, as in `PEP: 8`, `eip: 20` and `RFC-Number: 12`. */
const ID_LABEL = new LazyPattern(`^(${PROPOSAL_WORD})(?: id| number| no)?$`);
const ID_VALUE = /^(?:([a-z]{3,5})[-\s]?)?#?(\d{1,7})$/i;

function inTitle(document: Document): ProposalMark | undefined {
  const mayHoldId = document.passages
    .slice(0, 40)
    .some(({ kind, label, value }) => (kind === 'title' || label === 'title') && MAY_HOLD_ID.test(value.text));
  const title = mayHoldId ? readTitle(document) : undefined;
  if (!title?.id?.series) return undefined;
  const { series, digits, text, firm } = title.id;
  const range = document.source.rangeOf(spanOfWords(title.passage.value, text));
  const id = { number: Number(digits), digits, text, firm, ...range };
  return { series, joint: text.includes('-') ? '-' : ' ', id, wholeTitle: title.prefix + title.text };
}

/** Returns the separator (hyphen or space) in the first id of this series in the text, such as "RFC-12" or "RFC 12". */
function jointIn(text: string, series: string): string | undefined {
  return new RegExp(String.raw`\b${series.toUpperCase()}([- ])\d`).exec(text)?.[1];
}

function inField({ named, source }: Document): ProposalMark | undefined {
  for (const { label, section, group, value, decoded } of named) {
    if (label === undefined || label.length > 12 || section.zone !== 'head' || group !== undefined) continue;
    const labelled = ID_LABEL.exec(label)?.[1];
    if (!labelled && label !== 'id') continue;
    const [written = '', word, digits] = ID_VALUE.exec((decoded ?? value.visible).trim()) ?? [];
    const series = labelled ?? word?.toLowerCase();
    if (!digits || !series || !isProposalSeries(series)) continue;
    const joint = jointIn(source.text, series);
    const text = word ? written : series.toUpperCase() + (joint ?? usualIdSeparator(series)) + digits;
    const range = source.rangeOf(spanOfWords(value, written));
    return { series, joint, id: { number: Number(digits), digits, text, firm: true, ...range } };
  }
  return undefined;
}

function inProse({ source: { text } }: Document): ProposalMark | undefined {
  const series = proposalSeriesOf(THIS_PROPOSAL.exec(text)?.[1] ?? '');
  return series ? { series, joint: jointIn(text, series) } : undefined;
}

export function readProposalMark(document: Document): ProposalMark | undefined {
  return inTitle(document) ?? inField(document) ?? inProse(document);
}
