import { once } from '../../base/collections.js';
import type { Doubt, Party } from '../../languages/claim.js';
import { FIRST_IETF_IN_USE, isProposalSeries } from '../../languages/proposals.js';
import { nameAtPath } from '../../languages/record-name.js';
import { isExternalUrl, pagePath } from '../../languages/references.js';
import { partiesOf } from '../../record/facts.js';
import type { Clues } from '../../record/references/reference.js';
import type { Catalogue, DecisionRecord } from '../model.js';
import { byPath, byUrl, isOwnRepository } from './by-address.js';
import { answersTo, byNumber } from './by-number.js';
import { byTitle, fitsAnother, isOtherTitle } from './by-title.js';
import { type Redirection, redirection } from './external.js';
import { citedRecord, noRecord, type Resolution, toRecord } from './resolution.js';

// The one resolver. It finds what a reference names, and weighs the scanner's doubts against what the logs and the remotes show.

const NO_REFERENCE: Partial<Record<Doubt, string>> = {
  example: 'it is an example',
  'test data': "it is a test's data",
  lookalike: 'it is an amount, a year, or part of a list or an address',
  'list number': 'the number is that of a list item',
};

const UNCERTAIN: Partial<Record<Doubt, string>> = {
  'name in code': 'it may be a name in code',
  string: 'it is a string, which may be data',
  hidden: 'it is in text that a reader does not see',
  quoted: 'it may be an example',
  'bare number': 'a number without "ADR" may count something else',
  repository: "it may be another repository's",
  'internet standard': "it may be one of the IETF's RFCs",
};

/** A claim gives a link's text too, which may speak of another record than the link leads to. */
function byLink(catalogue: Catalogue, from: string, url: string, { number, label }: Clues): Resolution {
  const found = byUrl(catalogue, from, url);
  const record = citedRecord(found);
  const hasOtherNumber = number !== undefined && number !== (record?.number ?? number);
  const differs = record && (hasOtherNumber || (label && fitsAnother(label, record)));
  return differs ? { ...found, certain: false, reason: "the link's text names another record" } : found;
}

/** A number without "ADR" names a record only from its own log, and padded as that record's is. */
function byBareNumber(catalogue: Catalogue, from: string, number: number, bare: string): Resolution {
  const isInLog = catalogue.byPath.has(from) || catalogue.indexPages.some(({ path }) => path === from);
  const found = byNumber(catalogue, from, { number, isBare: true });
  if (!found.records.some(({ name }) => bare === name.digits || (isInLog && !bare)))
    return noRecord('it is only a number');
  return isInLog
    ? found
    : { ...noRecord('a number without "ADR" names no record outside the log'), records: found.records };
}

function byName(catalogue: Catalogue, from: string, clues: Clues): Resolution {
  const { url, file, number, bare, title = '', section, series, suffix, around, isBare } = clues;
  if (url !== undefined) return byLink(catalogue, from, url, clues);
  if (file !== undefined) return byPath(catalogue, from, file);
  if (number === undefined) return byTitle(catalogue, from, title);
  if (bare !== undefined) return byBareNumber(catalogue, from, number, bare);
  const found = byNumber(catalogue, from, { number, series, suffix, around, isBare });
  const record = citedRecord(found);
  if (section !== undefined && record && isOtherTitle(section, record))
    return { ...found, certain: false, reason: 'this page has a decision of its own under that id' };
  if (found.kind !== 'missing') return found;
  if (found.misses?.log.proposals) return found;
  const page = section === undefined ? catalogue.sectionPage(number) : from;
  return page ? noRecord(`${page} keeps that decision as a section`, page) : found;
}

/** The text of a link means what the link leads to, if it gives that record's number or name. */
function inLinkText(catalogue: Catalogue, from: string, url: string, clues: Clues): Resolution {
  const linked = byUrl(catalogue, from, url);
  // A comment may give the path from the root.
  const led = linked.records.length || isExternalUrl(url) ? linked : byPath(catalogue, from, url);
  const number = clues.file === undefined ? clues.number : nameAtPath(clues.file).number;
  if (led.records.some((record) => record.number === number)) return led;
  if (clues.bare !== undefined) return noRecord('it is only a number');
  const own = byName(catalogue, from, clues);
  return {
    kind: own.kind,
    records: own.records,
    certain: false,
    reason: 'its link or address leads elsewhere',
  };
}

const NUMBERS_CITED = new WeakMap<DecisionRecord, Set<number | null | undefined>>();

/** The numbers that a record cites beyond doubt somewhere, by an id or a link. */
function numbersCitedBy(author: DecisionRecord): Set<number | null | undefined> {
  const { mentions = [], links = [] } = author.facts;
  const isOfItsLog = ({ series = '' }: Clues): boolean => !isProposalSeries(series) || answersTo(author.log, series);
  const numbers =
    NUMBERS_CITED.get(author) ??
    new Set([
      ...mentions.filter((one) => !one.doubt && !one.repository && isOfItsLog(one)).map(({ number }) => number),
      ...links.filter(({ url }) => !isExternalUrl(url)).map(({ url }) => nameAtPath(pagePath(url)).number),
    ]);
  NUMBERS_CITED.set(author, numbers);
  return numbers;
}

/** Of a number that the log holds: the IETF's is out of use, or the author links the record, or states a relation with it. */
function isOurRfc(author: DecisionRecord | undefined, number: number): boolean {
  if (number < FIRST_IETF_IN_USE || number === author?.number) return true;
  const isParty = ({ party, claim }: ReturnType<typeof partiesOf>[number]): boolean =>
    party.number === number && (claim.newer === 'self' || claim.older === 'self');
  return Boolean(
    author?.log.proposals && (numbersCitedBy(author).has(number) || partiesOf(author.facts).some(isParty)),
  );
}

/** Whether there is evidence that answers the scanner's doubt. */
function isAnswered(catalogue: Catalogue, from: string, clues: Clues, found: Resolution): boolean {
  const { doubt, number = -1, repository = '' } = clues;
  const author = catalogue.byPath.get(from);
  if (doubt === 'list number') return catalogue.indexPages.some(({ path }) => path === from);
  const isOwnFolder = repository.includes('/') && catalogue.logs.length === 1 && catalogue.folders().has(repository);
  if (doubt === 'repository' && (isOwnFolder || isOwnRepository(catalogue, repository))) return true;
  if (doubt === 'internet standard') return found.records.length > 0 && isOurRfc(author, number);
  if (!author) return false;
  // Its own number, in its heading, its fields or the label of its page.
  if ((doubt === 'bare number' || doubt === 'hidden') && found.records.includes(author)) return true;
  if (doubt === 'bare number' && numbersCitedBy(author).has(number)) return true;
  // A record that plainly says that it supersedes `0004` does cite it.
  const isWeak = doubt === 'quoted' || doubt === 'bare number' || doubt === 'repository';
  return (
    isWeak && partiesOf(author.facts).some(({ party, claim }) => claim.plain && !party.doubt && party.number === number)
  );
}

/**
 * What a reference names, before its doubts are weighed. Weighing may ask git, and it only takes away: it adds no record, no
 * certainty and no miss. So a rule that finds no fault with this need not go on.
 */
export function lookUp(catalogue: Catalogue, from: string, clues: Clues): Resolution {
  const { linkedTo } = clues;
  return linkedTo === undefined ? byName(catalogue, from, clues) : inLinkText(catalogue, from, linkedTo, clues);
}

/** A path that no file has, at the top of a repository. */
const FROM_TOP = '\0';

function inExternalLog({ log, clues, isPinned, isOfOtherVersion }: Redirection): Resolution {
  const external = once(() => {
    const logs = log.logs();
    const found = logs && resolveReference(logs, FROM_TOP, clues);
    return (
      found &&
      (isOfOtherVersion && found.broken ? noRecord('that version may have other files') : { ...found, isPinned })
    );
  });
  return { kind: 'foreign', records: [], certain: false, reason: `it is of the external log ${log.name}`, external };
}

/** What a reference in the file `from` means. */
export function resolveReference(catalogue: Catalogue, from: string, clues: Clues): Resolution {
  const redirected = catalogue.externals.length ? redirection(catalogue, from, clues) : undefined;
  if (redirected?.mayBeOurs) {
    const reason = `it may be of the external log ${redirected.log.name}`;
    return { ...inExternalLog(redirected), records: lookUp(catalogue, from, clues).records, reason };
  }
  if (redirected) return inExternalLog(redirected);
  const { doubt, repository, mayBeMadeUp } = clues;
  const found = lookUp(catalogue, from, clues);
  const unsure = (kind: Resolution['kind'], reason = ''): Resolution =>
    found.kind === 'none' ? noRecord(found.reason) : { kind, records: found.records, certain: false, reason };
  if (found.kind === 'none' && found.path === undefined) return found;
  if (doubt && !isAnswered(catalogue, from, clues, found))
    return unsure(NO_REFERENCE[doubt] ? 'none' : found.kind, NO_REFERENCE[doubt] ?? UNCERTAIN[doubt]);
  if (repository !== undefined && doubt !== 'repository' && !isOwnRepository(catalogue, repository))
    return unsure('foreign', `it is of another repository (${repository})`);
  const isDead = found.kind === 'missing' || found.broken !== undefined;
  return isDead && mayBeMadeUp ? unsure(found.kind, 'it leads nowhere, and may be an example') : found;
}

/** What one side of a claim means. */
export function resolveParty(catalogue: Catalogue, author: DecisionRecord, party: Party): Resolution {
  if (party === 'self') return toRecord(author, true, 'it is the author');
  // A label may take in the name of an external log, as in "Supersedes org: ADR-4". The scanner has seen all of the line.
  const cited =
    catalogue.externals.length && party.url === undefined
      ? author.facts.mentions?.filter(({ number, bare }) => number === party.number && bare === undefined)
      : [];
  const elsewhere =
    cited?.map((mention) => resolveReference(catalogue, author.path, mention)).filter(({ external }) => external) ?? [];
  if (elsewhere[0] && elsewhere.length === cited?.length) return elsewhere[0];
  if (elsewhere[0])
    return {
      ...resolveReference(catalogue, author.path, party),
      certain: false,
      misses: undefined,
      reason: 'the record also cites an external one of that number',
    };
  // A path that leads nowhere may be another repository's.
  return resolveReference(catalogue, author.path, party.file ? { ...party, mayBeMadeUp: true } : party);
}
