import { groupBy, once, only, uniqueBy } from '../base/collections.js';
import type { Claim, ClaimParty } from '../languages/claim.js';
import { nameAtPath } from '../languages/record-name.js';
import { pagePath } from '../languages/references.js';
import { isRetired } from '../languages/status.js';
import { resolveAmendments } from './amendments.js';
import { withCertainty } from './certainty.js';
import { isRemark, isTitleOf } from './glosses.js';
import { precedes } from './ids.js';
import type { Catalogue, DanglingClaim, DecisionRecord, LogSet, ResolvedClaim, Supersession } from './model.js';
import { cites, mayCite } from './references/cited.js';
import { possibleRecords, type Resolution } from './references/resolution.js';
import { resolveParty } from './references/resolve.js';

interface StatedSupersession extends ResolvedClaim {
  newer: DecisionRecord;
  older: DecisionRecord;
}

/**
 * Picks the record that one side of a claim means. If several share the number, prefers the one whose title the claim
 * gives, then the one that cites the author back, then the one marked superseded.
 */
function choose(
  catalogue: Catalogue,
  author: DecisionRecord,
  claim: Claim,
  found: Resolution,
): DecisionRecord | undefined {
  const records = possibleRecords(found);
  if (records.length > 10) return undefined;
  return (
    only(records) ??
    only(records.filter((record) => claim.glosses?.some((gloss) => isTitleOf(gloss, record)))) ??
    only(records.filter((record) => record !== author && mayCite(catalogue, record, author))) ??
    only(records.filter((record) => record !== author && record.status === 'superseded'))
  );
}

/**
 * Resolves the newer record of a claim. In "Superseded by [ADR-9](…)", falls back to the link's text if the URL has no
 * record name in it.
 */
function resolveNewer(catalogue: Catalogue, author: DecisionRecord, claim: Claim): Resolution {
  const { newer, older, source } = claim;
  const found = resolveParty(catalogue, author, newer);
  if (found.kind !== 'none' || newer === 'self' || older !== 'self' || source === 'prose' || !newer.url) return found;
  const { url, ...text } = newer;
  const byText = nameAtPath(pagePath(url)).slug ? found : resolveParty(catalogue, author, { ...text, isBare: true });
  return possibleRecords(byText).length ? { ...byText, certain: false } : found;
}

function resolveClaim(
  catalogue: Catalogue,
  author: DecisionRecord,
  claim: Claim,
): StatedSupersession | DanglingClaim | undefined {
  const found = [resolveNewer(catalogue, author, claim), resolveParty(catalogue, author, claim.older)] as const;
  const [newer, older] = found.map((one) => choose(catalogue, author, claim, one));
  if (!newer || !older) {
    const missing = found.find(({ misses }) => misses);
    const party = found[0] === missing ? claim.newer : claim.older;
    if (missing && party !== 'self' && claim.plain && !claim.glosses && (newer ?? older) === author)
      return { claim, author, log: missing.misses?.log ?? author.log, number: missing.misses?.number, url: party.url };
    return undefined;
  }
  const lacksTitle = (party: ClaimParty, record: DecisionRecord): boolean =>
    party !== 'self' && party.needsTitle === true && !claim.glosses?.some((gloss) => isTitleOf(gloss, record));
  if (lacksTitle(claim.newer, newer) || lacksTitle(claim.older, older)) return undefined;
  const { glosses = [] } = claim;
  const isInOrder = precedes(older, newer) ?? author.status !== 'superseded';
  if (claim.eitherWay && precedes(newer, older) && (isRetired(author.status) || claim.partial))
    return resolveClaim(catalogue, author, { ...claim, newer: claim.older, older: 'self', eitherWay: undefined });
  const sure = (isInOrder || !claim.eitherWay) && found.every(({ certain }) => certain);
  const plain =
    claim.plain &&
    sure &&
    (author === newer || author === older) &&
    !glosses.some((gloss) => isRemark(gloss, newer, older));
  const namesPassage = claim.older !== 'self' && Boolean(claim.older.suffix) && !older.suffix;
  const partial =
    claim.partial || namesPassage || glosses.some((gloss) => gloss.narrows && isRemark(gloss, newer, older));
  // If a claim that is not plain has a record supersede itself or a later record, it was probably misread, so drop it.
  const isUnlikely =
    newer === older ||
    (precedes(newer, older) === true &&
      (claim.source === 'prose' || claim.inferred || (claim.source === 'status' && author !== older)));
  return isUnlikely && (!plain || partial) ? undefined : { claim, author, newer, older, partial, sure, plain };
}

function isPartial(
  claims: readonly StatedSupersession[],
  { newer, older }: StatedSupersession,
  onOlder: readonly StatedSupersession[],
): boolean {
  const own = claims.filter(({ author }) => author === newer || author === older);
  if (older.status === 'superseded') {
    const named = onOlder.filter(
      ({ author, claim, partial }) => author === older && (claim.source !== 'prose' || !partial),
    );
    // A successor in the status counts as whole even if it is worded as partial, unless the old record also names a
    // whole successor.
    const hasWhole = named.some(({ partial }) => !partial);
    const isWhole = ({ claim, partial }: StatedSupersession): boolean =>
      !partial || (claim.source === 'status' && !hasWhole);
    if (!named.length || named.some((stated) => stated.newer === newer && isWhole(stated))) return false;
  }
  return (own.length ? own : claims).some((stated) => stated.partial);
}

function stateOf(catalogue: Catalogue, { newer, older }: StatedSupersession, partial: boolean): Supersession['state'] {
  // The older record has been restored, and not just left unchanged, if its status says so or it cites its deprecated
  // successor.
  const isRestored = (): boolean =>
    older.statement?.isReinstated ?? (newer.status === 'deprecated' && mayCite(catalogue, older, newer));
  const isUndone = !partial && isRetired(newer.status) && older.status === 'accepted' && isRestored();
  return newer.status === 'rejected' || isUndone ? 'void' : newer.status === 'proposed' ? 'pending' : 'effective';
}

function pairsOn(catalogue: Catalogue, onOlder: readonly StatedSupersession[], today: string): Supersession[] {
  const pairs: Supersession[] = [];
  for (const [newer, claims] of groupBy(onOlder, (stated) => stated.newer)) {
    const [first] = claims;
    if (!first) continue;
    // "ADR-4 is superseded" names no successor, so taking its author for one is a guess. Drop the guess if another
    // record explicitly supersedes ADR-4.
    const isGuess = claims.every(({ claim }) => claim.inferred && claim.points !== 'by name');
    const outweighs = (other: StatedSupersession): boolean =>
      other.newer !== newer && !other.claim.inferred && (!other.partial || (first.partial && first.author === newer));
    if (isGuess && onOlder.some(outweighs)) continue;
    const partial = isPartial(claims, first, onOlder);
    const state = stateOf(catalogue, first, partial);
    const pair = { kind: 'supersedes', newer, older: first.older, partial, claims, state } as const;
    pairs.push(withCertainty(catalogue, pair, today));
  }
  return pairs;
}

/**
 * Marks "Superseded by B", which has no subject, as not plain if B lists the records that it supersedes and this one is
 * not among them. The sentence may then be about something else.
 */
function downgradeUnlisted(stated: readonly StatedSupersession[]): void {
  const lists = groupBy(
    stated.filter(({ author, newer, claim }) => author === newer && !claim.inferred),
    ({ newer }) => newer,
  );
  for (const one of stated)
    if (one.claim.unstated && lists.get(one.newer)?.every(({ older }) => older !== one.older)) one.plain = false;
}

/**
 * Finds successors among the records that a retired record points to without a claim. A record counts if the wording
 * names it as the successor, or if it is the only likely candidate.
 */
function followPointers(catalogue: Catalogue, author: DecisionRecord): StatedSupersession[] {
  const pointed = (author.facts.pointers ?? []).flatMap((claim) => {
    const resolved = resolveClaim(catalogue, author, claim);
    return resolved && 'newer' in resolved ? resolved : [];
  });
  const named = pointed.filter(({ claim }) => claim.points === 'by name');
  if (named.some(({ older }) => older === author)) return named;
  const citesBack = ({ newer }: StatedSupersession): boolean => cites(catalogue, newer, author);
  const isLikely = (one: StatedSupersession): boolean => one.claim.points === 'in status' || citesBack(one);
  const likely = pointed.filter((one) => one.older === author && one.newer.status !== 'rejected' && isLikely(one));
  const inStatus = likely.filter(({ claim }) => claim.points === 'in status');
  const [sole] = [inStatus, likely, likely.filter(citesBack)].flatMap(
    (some) => only(uniqueBy(some, ({ newer }) => newer)) ?? [],
  );
  return sole ? [...named, sole] : named;
}

function resolveClaims(catalogue: Catalogue, today: string): Pick<LogSet, 'supersessions' | 'danglingClaims'> {
  const danglingClaims: DanglingClaim[] = [];
  const stated: StatedSupersession[] = [];
  for (const author of catalogue.records) {
    for (const claim of author.facts.claims ?? []) {
      const resolved = resolveClaim(catalogue, author, claim);
      if (resolved && 'newer' in resolved) stated.push(resolved);
      else if (resolved) danglingClaims.push(resolved);
    }
    if (author.facts.pointers) stated.push(...followPointers(catalogue, author));
  }
  downgradeUnlisted(stated);
  const supersessions = [...groupBy(stated, ({ older }) => older).values()].flatMap((onOlder) =>
    pairsOn(catalogue, onOlder, today),
  );
  return { supersessions, danglingClaims };
}

/**
 * Adds the supersessions and amendments to a catalogue. They are resolved on first use, because most comparisons with
 * an older tree do not need them.
 */
export function withSupersessions(catalogue: Catalogue, today: string): LogSet {
  const resolved = once(() => resolveClaims(catalogue, today));
  const amendments = once(() => resolveAmendments(catalogue, today));
  return {
    ...catalogue,
    get amendments() {
      return amendments();
    },
    get supersessions() {
      return resolved().supersessions;
    },
    get danglingClaims() {
      return resolved().danglingClaims;
    },
  };
}

/**
 * True if the supersession is not partial and has a plain claim. That is enough to block a change or to make an edit.
 */
export function isProven({ partial, claims }: Supersession): boolean {
  return !partial && claims.some(({ plain }) => plain);
}
