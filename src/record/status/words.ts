export const STATUSES = ['proposed', 'accepted', 'rejected', 'deprecated', 'superseded', 'other', 'none'] as const;

export type Status = (typeof STATUSES)[number];

/** The first word of each list is the one that adr-guard writes. */
const VOCABULARY: Record<Exclude<Status, 'none'>, string> = {
  proposed: `proposed, proposal, draft, drafted, drafting, pending, in review, under review, for review, review,
    reviewing, ready for review, in discussion, under discussion, for discussion, discussion, under consideration,
    awaiting, rfc, request for comments, open, submitted, candidate, wip, work in progress, not yet accepted, not yet approved, undecided`,
  accepted: `accepted, approved, implemented, active, adopted, decided, agreed, ratified, final, finalized, finalised,
    done, complete, completed, in force, in effect, effective, in use, shipped, confirmed, reinstated,
    partially implemented, partly implemented, amended, extended, updated, revised, clarified, refined`,
  rejected: `rejected, declined, abandoned, withdrawn, cancelled, canceled, dropped, discarded, denied, not accepted,
    not approved, not adopted, wontfix, won't do, won't fix, won't implement`,
  deprecated: `deprecated, depreciated, obsolete, obsoleted, retired, outdated, out of date, no longer relevant,
    no longer applicable, no longer valid, sunset, discontinued`,
  superseded: 'superseded, superceded, superseeded, superceeded, replaced, obsoleted by',
  // Understood, yet none of the five: the record is neither settled nor retired.
  other: `on hold, in progress, deferred, postponed, paused, experimental, tbd, incomplete,
    partially accepted, partly accepted, trial, provisional, legacy`,
};

const PHRASES = new Map<string, Status>(
  Object.entries(VOCABULARY).flatMap(([kind, phrases]) =>
    phrases.split(/,\s+/).map((phrase): [string, Status] => [phrase, kind as Status]),
  ),
);

export interface StatusPhrase {
  kind: Status;
  /** How many words it takes. */
  length: number;
}

/** The longest known status that these lower-case words begin with. */
export function statusPhraseAt(words: readonly string[], from = 0): StatusPhrase | undefined {
  for (let length = Math.min(3, words.length - from); length > 0; length--) {
    const kind = PHRASES.get(words.slice(from, from + length).join(' '));
    if (kind) return { kind, length };
  }
  return undefined;
}

export function isRetired(status: Status): boolean {
  return status === 'superseded' || status === 'deprecated' || status === 'rejected';
}
