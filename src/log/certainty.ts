import { once } from '../base/collections.js';
import { hasReservation } from '../languages/en/remarks.js';
import { isRetired } from '../languages/status.js';
import { isExplained } from './glosses.js';
import { idOf } from './ids.js';
import type { Catalogue, Certainty, Relation, ResolvedClaim } from './model.js';
import { cites } from './references/cited.js';

type Pair = Pick<Relation, 'kind' | 'newer' | 'older' | 'partial' | 'claims'>;

const certain = (reason: string): Certainty => ({ certain: true, reason });
const uncertain = (reason: string): Certainty => ({ certain: false, reason });

/** True if the written date is after today. If the date cannot be parsed, only its year is compared. */
function isAfter(written: string, today: string): boolean {
  return (Date.parse(`${written} UTC`) || Date.parse(/\d{4}/.exec(written)?.[0] ?? '')) > Date.parse(today);
}

/**
 * True if the claim states the relation directly, although it may not be plain because it names a part or adds a
 * remark. Prose in a language other than English is not parsed closely enough to count.
 */
function isDirect({ claim, author, sure }: ResolvedClaim): boolean {
  if (claim.points) return sure && claim.points !== 'nearby';
  return sure && !claim.inferred && (claim.source !== 'prose' || !(claim.unstated || author.facts.language));
}

/**
 * Judges a relation that has no plain claim. It is certain if the other record agrees or the wording is direct, and
 * otherwise the result is undefined. `own` are the claims that the two records make themselves.
 */
function byEvidence(catalogue: Catalogue, pair: Pair, own: readonly ResolvedClaim[]): Certainty | undefined {
  const { kind, newer, older, partial } = pair;
  if (new Set(own.map(({ author }) => author)).size > 1) return certain('both records say so');
  for (const stated of own) {
    const { author, claim } = stated;
    if (claim.hedged) continue;
    const isKnown = isExplained(claim, claim.partial || kind === 'amends', newer, older);
    const other = author === newer ? older : newer;
    const isContested = !partial && author === newer && older.facts.namesSuccessor;
    // The status of a superseded record often adds an explanation, so accept extra words unless they express a
    // reservation.
    const isOwnStatus = author === older && older.status === 'superseded' && claim.source === 'status';
    const isUnreserved = isKnown || (isOwnStatus && !claim.glosses?.some(({ text }) => hasReservation(text)));
    if (isUnreserved && cites(catalogue, other, author))
      return certain(`${idOf(author)} says so, and ${idOf(other)} cites it`);
    if (isKnown && isDirect(stated) && !isContested) return certain(`${idOf(author)} says so`);
  }
  return undefined;
}

function certaintyOf(catalogue: Catalogue, pair: Pair, today: string): Certainty {
  const { newer, older, partial, claims } = pair;
  const later = claims.find(({ claim }) => claim.from && isAfter(claim.from, today))?.claim.from;
  if (later) return uncertain(`it takes effect only on ${later}`);
  const isStanding = !isRetired(older.status);
  // If the successor was reverted or has an unknown status, the older record may be in force again.
  const mayBeVoid = newer.status === 'other' || newer.statement?.isUndone;
  if (isStanding && mayBeVoid) return uncertain(`${idOf(newer)} may not be in force`);
  const plain = claims.find((stated) => stated.plain);
  if (plain) return certain(`${idOf(plain.author)} clearly says so`);
  const own = claims.filter(({ author }) => author === newer || author === older);
  if (!own.length) return uncertain('only a third record says so');
  const doubt = own.some(({ sure }) => sure)
    ? 'neither record clearly says so'
    : 'the reference may mean another record';
  // Only a plain claim can retire a record whose own status does not say that it is retired.
  return (isStanding && !partial ? undefined : byEvidence(catalogue, pair, own)) ?? uncertain(doubt);
}

/**
 * Adds `certain` and `reason` to a supersession or an amendment. All rules and queries rely on these. They are computed
 * on first use, because a check needs them only for the pairs that it reports.
 */
export function withCertainty<Known extends Pair>(catalogue: Catalogue, pair: Known, today: string): Known & Certainty {
  const certainty = once(() => certaintyOf(catalogue, pair, today));
  return {
    ...pair,
    get certain() {
      return certainty().certain;
    },
    get reason() {
      return certainty().reason;
    },
  };
}
