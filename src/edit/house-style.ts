import { mostCommon, unique } from '../base/collections.js';
import { capitalize } from '../base/text.js';
import { idOf, padLike } from '../log/ids.js';
import type { DecisionLog, DecisionRecord } from '../log/model.js';
import type { Claim, StatusStatement } from '../record/adr.js';
import { labelName } from '../record/fields.js';
import { type DataSyntax, readFrontMatter } from '../record/front-matter/read.js';
import { Source } from '../record/source.js';
import type { Status } from '../record/status/words.js';
import type { Editor } from './editor.js';
import { log4brainsSlug } from './log4brains.js';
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

/** A word in the letter case that this log gives a status, in front matter or else in the text. */
export function statusSpelling(log: DecisionLog, asData: boolean): string | undefined {
  const statements = recentRecords(log).flatMap(({ facts }) => facts.statuses ?? []);
  const inPlace = statements.filter(
    ({ form, kind }) => (form === 'front-matter') === asData && form !== 'banner' && kind !== 'other',
  );
  return mostCommon(inPlace.map(({ text }) => inCaseOf(text.split(' ')[0] ?? '', 'word')));
}

export interface DataHabits {
  syntax: DataSyntax | undefined;
  /** How each label is spelt as a key. */
  keys: Map<string, string>;
}

/** How the latest records under this root write front matter, and the latest that were retired. */
export function learnDataHabits({ before, session }: Editor, root: string): DataHabits {
  const records = before.logs.records.filter(({ log }) => log.root === root);
  const related = records.filter(({ facts }) => facts.claims?.some(({ source }) => source === 'field'));
  const paths = [...records.slice(-SAMPLE_SIZE), ...related.slice(-SAMPLE_SIZE)].map(({ path }) => path);
  const matters = [...session.texts(before.snapshot, unique(paths)).values()].map(readFrontMatter);
  const keys = matters.flatMap(({ fields }) => fields.map(({ key }) => key)).filter((key) => /^[\w-]+$/.test(key));
  return {
    syntax: mostCommon(matters.flatMap(({ body }) => body?.syntax ?? [])),
    keys: new Map(keys.map((key) => [labelName(key), key])),
  };
}

/** Whether the status in this record's front matter is one word from a list, which has no room for a successor. */
export function keepsStatusBare(editor: Editor, record: DecisionRecord): boolean {
  const inData = ({ facts }: DecisionRecord): StatusStatement[] =>
    facts.statuses?.filter(({ form }) => form === 'front-matter') ?? [];
  const isBare = ({ text }: StatusStatement): boolean => /^\S+$/.test(text);
  const others = record.log.records.filter((other) => other !== record).flatMap(inData);
  const precedent = mostCommon(others.filter(({ kind }) => kind === 'superseded').map(isBare));
  // With no example to follow, it stays bare if the successor has another place to go.
  const hasOtherPlace =
    editor.dataHabits(record.log.root).keys.has('superseded by') ||
    (record.facts.statuses?.length ?? 0) > inData(record).length;
  return precedent ?? (hasOtherPlace && inData(record).every(isBare));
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
export function referenceTo(editor: Editor, from: DecisionRecord, to: DecisionRecord, asData: boolean): string {
  const slug = log4brainsSlug(editor, to);
  if (slug && !asData) return markdownLink(slug, from.path, to.path);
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
