import { mostCommon } from '../base/collections.js';
import { capitalize } from '../base/text.js';
import { idOf, padLike } from '../log/ids.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import type { Claim } from '../record/adr.js';
import { Source } from '../record/source.js';
import type { Status } from '../record/status/words.js';
import type { Editor } from './editor.js';
import { markdownLink } from './markdown.js';

// What the records of a log have taught about how to write in it.

/** Habits are taken from the latest records. */
const SAMPLE_SIZE = 20;

export function recentRecords({ records }: DecisionLog): DecisionRecord[] {
  return records
    .filter(({ facts }) => !facts.unreadable)
    .sort(
      (a, b) =>
        (a.number ?? -1) - (b.number ?? -1) || Number(a.name.stem > b.name.stem) - Number(a.name.stem < b.name.stem),
    )
    .slice(-SAMPLE_SIZE);
}

/** Writes `word` in the letter case of `model`. */
export function inCaseOf(model: string, word: string): string {
  if (/\p{Lu}{3}/u.test(model) && !/\p{Ll}/u.test(model)) return word.toUpperCase();
  return /^\P{L}*\p{Ll}/u.test(model) ? word : capitalize(word);
}

export const TRAILING_EMOJI = /(?:\p{Extended_Pictographic}[\ufe0f\u200d]?){1,4} ?$/u;

/** The emoji that this log puts in front of a status, with its space. */
export function emojiFor({ before, sample }: Editor, { root }: DecisionLog, status: Status): string {
  const example = before.logs.records.findLast(
    (record) => record.log.root === root && record.status === status && record.statement,
  );
  if (!example?.statement) return '';
  const source = new Source(sample(example));
  const offset = source.offsetOf(example.statement);
  return TRAILING_EMOJI.exec(source.text.slice(Math.max(0, offset - 12), offset))?.[0] ?? '';
}

/** The word that this log uses most for a status: "approved" for accepted, "draft" for proposed. */
export function wordFor(log: DecisionLog | undefined, status: Status): string {
  const used = log?.records
    .filter((record) => record.status === status)
    .flatMap(({ statement }) => /^[a-z]+/i.exec(statement?.text ?? '')?.[0].toLowerCase() ?? []);
  const word = mostCommon(used ?? []) ?? '';
  return /^(?:approved|adopted|draft|pending|declined)$/.test(word) ? word : status;
}

type Wording = 'ADR-' | 'ADR ' | 'number-title' | 'digits' | 'stem' | 'title';

function wordingOf({ excerpt }: Claim): Wording {
  const named = excerpt.replace(/^.*?super[sc]ed\w+\W*(?:by\W*)?/i, '');
  if (/^ADR[- ]\d/i.test(named)) return named[3] === ' ' ? 'ADR ' : 'ADR-';
  if (/^\d+\. \S/.test(named)) return 'number-title';
  if (/^\d+-\S*[a-z]/.test(named)) return 'stem';
  return /^\d/.test(named) ? 'digits' : 'title';
}

/** How one record should name another. `asData` is for front matter, where a link is the exception. */
export function referenceTo(from: DecisionRecord, to: DecisionRecord, asData: boolean): string {
  const claims = from.log.records.flatMap(
    ({ facts }) => facts.claims?.filter(({ plain, partial }) => plain && !partial) ?? [],
  );
  const urlOf = ({ newer, older }: Claim): string | undefined =>
    [newer, older].map((party) => (party === 'self' ? undefined : party.url)).find(Boolean);
  const linked = claims.filter((claim) => urlOf(claim));
  const { number, title, facts, name } = to;
  const idIsEnough = from.log === to.log && to.log.byNumber.get(number ?? -1)?.length === 1;
  if (idIsEnough && (asData ? !linked.some(({ source }) => source === 'status') : claims.length > 2 && !linked.length))
    return idOf(to);

  const headingId = facts.headingId?.number === number ? facts.headingId.text : undefined;
  const wording = mostCommon(linked.map(wordingOf)) ?? (/^\d+$/.test(headingId ?? '') ? 'number-title' : 'ADR-');
  const digits = padLike(to, number ?? 0) + name.suffix;
  const texts: Record<Wording, string> = {
    'ADR-': idOf(to),
    'ADR ': to.log.series ? idOf(to) : `ADR ${digits}`,
    'number-title': `${/^\d/.test(headingId ?? '') ? headingId : number}. ${title}`,
    digits,
    stem: name.stem,
    title,
  };
  const dotted = mostCommon(
    from.log.records
      .flatMap((record) => record.facts.links ?? [])
      .filter(({ url }) => /^(?:\.\/)?[^/]+\.md/.test(url))
      .map(({ url }) => url.startsWith('./')),
  );
  return markdownLink(number === null && wording !== 'stem' ? title : texts[wording], from.path, to.path, dotted);
}
