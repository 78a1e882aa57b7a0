import { once } from '../../base/collections.js';
import type { ClaimParty, Doubt } from '../../languages/claim.js';
import { FIRST_IETF_IN_USE, isProposalSeries } from '../../languages/proposals.js';
import { nameAtPath } from '../../languages/record-name.js';
import { isExternalUrl, pagePath } from '../../languages/references.js';
import { partiesOf } from '../../record/facts.js';
import type { ReferenceClues } from '../../record/references/reference.js';
import type { Catalogue, DecisionRecord } from '../model.js';
import { byPath, byUrl, isOwnRepository } from './by-address.js';
import { byNumber, logUsesSeries } from './by-number.js';
import { byTitle, fitsAnother, isOtherTitle } from './by-title.js';
import { type Redirection, redirection } from './external.js';
import { citedRecord, noRecord, type Resolution, toRecord } from './resolution.js';

// The resolver for all references. It finds what a reference names, then checks the scanner's doubts (its reasons to
// think that the text is not a citation) against the logs and the git remotes.

/** The doubts which mean that the text is not a reference at all, each with the reason to show. */
const NO_REFERENCE: Partial<Record<Doubt, string>> = {
  example: 'it is an example',
  'test data': "it is a test's data",
  lookalike: 'it is an amount, a year, or part of a list or an address',
  'list number': 'the number is that of a list item',
};

/** The doubts that only make a reference uncertain, each with the reason to show. */
const UNCERTAIN: Partial<Record<Doubt, string>> = {
  'name in code': 'it may be a name in code',
  string: 'it is a string, which may be data',
  hidden: 'it is in text that a reader does not see',
  quoted: 'it may be an example',
  'bare number': 'a number without "ADR" may count something else',
  repository: "it may be another repository's",
  'internet standard': "it may be one of the IETF's RFCs",
};

/**
 * Resolves a link. A claim also provides the link's text, and the result is uncertain if that text names a different
 * record.
 */
function byLink(catalogue: Catalogue, from: string, url: string, { number, label }: ReferenceClues): Resolution {
  const found = byUrl(catalogue, from, url);
  const record = citedRecord(found);
  const hasOtherNumber = number !== undefined && number !== (record?.number ?? number);
  const differs = record && (hasOtherNumber || (label && fitsAnother(label, record)));
  return differs ? { ...found, certain: false, reason: "the link's text names another record" } : found;
}

/**
 * Resolves a number written without "ADR". It names a record only when written inside the log, and with the same
 * padding as the record's file name.
 */
function byBareNumber(catalogue: Catalogue, from: string, number: number, bare: string): Resolution {
  const isInLog = catalogue.byPath.has(from) || catalogue.indexPages.some(({ path }) => path === from);
  const found = byNumber(catalogue, from, { number, isBare: true });
  if (!found.records.some(({ name }) => bare === name.digits || (isInLog && !bare)))
    return noRecord('it is only a number');
  return isInLog
    ? found
    : { ...noRecord('a number without "ADR" names no record outside the log'), records: found.records };
}

function byName(catalogue: Catalogue, from: string, clues: ReferenceClues): Resolution {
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

/**
 * Resolves a reference inside the text of a link. It means the link's target if their numbers match, and is uncertain
 * otherwise.
 */
function inLinkText(catalogue: Catalogue, from: string, url: string, clues: ReferenceClues): Resolution {
  const linked = byUrl(catalogue, from, url);
  // In a code comment, the path may be relative to the repository root.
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

/** Returns the numbers that a record clearly cites somewhere, by an id or a link. */
function numbersCitedBy(author: DecisionRecord): Set<number | null | undefined> {
  const { mentions = [], links = [] } = author.facts;
  const isOfItsLog = ({ series = '' }: ReferenceClues): boolean =>
    !isProposalSeries(series) || logUsesSeries(author.log, series);
  const numbers =
    NUMBERS_CITED.get(author) ??
    new Set([
      ...mentions.filter((one) => !one.doubt && !one.repository && isOfItsLog(one)).map(({ number }) => number),
      ...links.filter(({ url }) => !isExternalUrl(url)).map(({ url }) => nameAtPath(pagePath(url)).number),
    ]);
  NUMBERS_CITED.set(author, numbers);
  return numbers;
}

/**
 * True if "RFC n" means the log's own RFC with that number and not the IETF's. That is so if the IETF's is too old to
 * be cited, or if the citing record has that number, cites it clearly or states a relation with it.
 */
function isOurRfc(author: DecisionRecord | undefined, number: number): boolean {
  if (number < FIRST_IETF_IN_USE || number === author?.number) return true;
  const isParty = ({ party, claim }: ReturnType<typeof partiesOf>[number]): boolean =>
    party.number === number && (claim.newer === 'self' || claim.older === 'self');
  return Boolean(
    author?.log.proposals && (numbersCitedBy(author).has(number) || partiesOf(author.facts).some(isParty)),
  );
}

/** True if other evidence removes the scanner's doubt about this reference. */
function isDoubtRemoved(catalogue: Catalogue, from: string, clues: ReferenceClues, found: Resolution): boolean {
  const { doubt, number = -1, repository = '' } = clues;
  const author = catalogue.byPath.get(from);
  if (doubt === 'list number') return catalogue.indexPages.some(({ path }) => path === from);
  const isOwnFolder = repository.includes('/') && catalogue.logs.length === 1 && catalogue.folders().has(repository);
  if (doubt === 'repository' && (isOwnFolder || isOwnRepository(catalogue, repository))) return true;
  if (doubt === 'internet standard') return found.records.length > 0 && isOurRfc(author, number);
  if (!author) return false;
  // The record gives its own number, as in its heading, its fields or its page label.
  if ((doubt === 'bare number' || doubt === 'hidden') && found.records.includes(author)) return true;
  if (doubt === 'bare number' && numbersCitedBy(author).has(number)) return true;
  // A plain claim with the same number, such as "supersedes `0004`", shows that the record does cite that number.
  const isWeak = doubt === 'quoted' || doubt === 'bare number' || doubt === 'repository';
  return (
    isWeak && partiesOf(author.facts).some(({ party, claim }) => claim.plain && !party.doubt && party.number === number)
  );
}

/**
 * Finds what a reference names, without checking the scanner's doubts, which may need to run git. That check can only
 * weaken the result, so a rule that finds no problem here can skip `resolveReference`.
 */
export function lookUp(catalogue: Catalogue, from: string, clues: ReferenceClues): Resolution {
  const { linkedTo } = clues;
  return linkedTo === undefined ? byName(catalogue, from, clues) : inLinkText(catalogue, from, linkedTo, clues);
}

/** A fake path that is used as `from` to resolve a reference from the root of a repository. */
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
  return {
    kind: 'foreign',
    records: [],
    certain: false,
    reason: `it refers to the external log ${log.name}`,
    external,
  };
}

/** Resolves a reference in the file `from`. */
export function resolveReference(catalogue: Catalogue, from: string, clues: ReferenceClues): Resolution {
  const redirected = catalogue.externals.length ? redirection(catalogue, from, clues) : undefined;
  if (redirected?.mayBeOurs) {
    const reason = `it may refer to the external log ${redirected.log.name}`;
    return { ...inExternalLog(redirected), records: lookUp(catalogue, from, clues).records, reason };
  }
  if (redirected) return inExternalLog(redirected);
  const { doubt, repository, mayBeMadeUp } = clues;
  const found = lookUp(catalogue, from, clues);
  const unsure = (kind: Resolution['kind'], reason = ''): Resolution =>
    found.kind === 'none' ? noRecord(found.reason) : { kind, records: found.records, certain: false, reason };
  if (found.kind === 'none' && found.path === undefined) return found;
  if (doubt && !isDoubtRemoved(catalogue, from, clues, found))
    return unsure(NO_REFERENCE[doubt] ? 'none' : found.kind, NO_REFERENCE[doubt] ?? UNCERTAIN[doubt]);
  if (repository !== undefined && doubt !== 'repository' && !isOwnRepository(catalogue, repository))
    return unsure('foreign', `it refers to another repository (${repository})`);
  const isDead = found.kind === 'missing' || found.broken !== undefined;
  return isDead && mayBeMadeUp ? unsure(found.kind, 'it leads nowhere, and may be an example') : found;
}

/** Resolves one side of a claim: its newer or its older record. */
export function resolveParty(catalogue: Catalogue, author: DecisionRecord, party: ClaimParty): Resolution {
  if (party === 'self') return toRecord(author, true, 'it is this record itself');
  // In "Supersedes org: ADR-4", the external log's name is parsed as part of the field's label and is lost to the
  // claim. The scanner saw the whole line, so use its references with the same number.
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
      reason: 'the record also cites an external record with that number',
    };
  // A path that matches no file may belong to another repository, so it does not prove that the record is missing.
  return resolveReference(catalogue, author.path, party.file ? { ...party, mayBeMadeUp: true } : party);
}
