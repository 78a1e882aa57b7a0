import { once } from '../base/collections.js';
import { holdsReservation } from '../languages/en/remarks.js';
import { isRetired } from '../languages/status.js';
import { isExplained } from './glosses.js';
import { idOf } from './ids.js';
import type { Catalogue, Certainty, Relation, ResolvedClaim } from './model.js';
import { cites } from './references/cited.js';

type Pair = Pick<Relation, 'kind' | 'newer' | 'older' | 'partial' | 'claims'>;

const certain = (reason: string): Certainty => ({ certain: true, reason });
const uncertain = (reason: string): Certainty => ({ certain: false, reason });

/** A date in a form that is not known counts by its year. */
function isAfter(written: string, today: string): boolean {
  return (Date.parse(`${written} UTC`) || Date.parse(/\d{4}/.exec(written)?.[0] ?? '')) > Date.parse(today);
}

/** Wording that is not plain only because it describes a part, or adds a remark. Only English prose is read that closely. */
function isDirect({ claim, author, sure }: ResolvedClaim): boolean {
  if (claim.points) return sure && claim.points !== 'nearby';
  return sure && !claim.inferred && (claim.source !== 'prose' || !(claim.unstated || author.facts.language));
}

/** Where no claim is plain, the other record has to agree, or the wording has to be direct. `own` are by the two records. */
function byEvidence(catalogue: Catalogue, pair: Pair, own: readonly ResolvedClaim[]): Certainty | undefined {
  const { kind, newer, older, partial } = pair;
  if (new Set(own.map(({ author }) => author)).size > 1) return certain('both records say so');
  for (const stated of own) {
    const { author, claim } = stated;
    if (claim.hedged) continue;
    const isKnown = isExplained(claim, claim.partial || kind === 'amends', newer, older);
    const other = author === newer ? older : newer;
    const isContested = !partial && author === newer && older.facts.namesSuccessor;
    // A record that is marked superseded mostly goes on to say why.
    const isOwnStatus = author === older && older.status === 'superseded' && claim.source === 'status';
    const isUnreserved = isKnown || (isOwnStatus && !claim.glosses?.some(({ text }) => holdsReservation(text)));
    if (isUnreserved && cites(catalogue, other, author))
      return certain(`${idOf(author)} says so, and ${idOf(other)} cites it`);
    if (isKnown && isDirect(stated) && !isContested) return certain(`${idOf(author)} says so`);
  }
  return undefined;
}

function certaintyOf(catalogue: Catalogue, pair: Pair, today: string): Certainty {
  const { newer, older, partial, claims } = pair;
  const later = claims.find(({ claim }) => claim.from && isAfter(claim.from, today))?.claim.from;
  if (later) return uncertain(`it holds only from ${later}`);
  const isStanding = !isRetired(older.status);
  // A successor that was reverted may have given the older record its place back.
  const mayBeVoid = newer.status === 'other' || newer.statement?.isUndone;
  if (isStanding && mayBeVoid) return uncertain(`${idOf(newer)} may not be in force`);
  const plain = claims.find((stated) => stated.plain);
  if (plain) return certain(`${idOf(plain.author)} plainly says so`);
  const own = claims.filter(({ author }) => author === newer || author === older);
  if (!own.length) return uncertain('only a third record says so');
  const doubt = own.some(({ sure }) => sure)
    ? 'neither record plainly says so'
    : 'the reference may mean another record';
  // To overrule the older record's own status takes a plain claim.
  return (isStanding && !partial ? undefined : byEvidence(catalogue, pair, own)) ?? uncertain(doubt);
}

/**
 * Adds how sure a supersession or an amendment is. The rules and every answer go by this. It is worked out on first use,
 * since a check asks only about the pairs that it reports.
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
