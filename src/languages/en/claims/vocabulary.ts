import { LazyPattern } from '../../../base/lazy-pattern.js';
import { anyOf } from '../../../base/patterns.js';
import { SUPERSEDED, SUPERSEDES } from '../supersede.js';

// The words of the claim grammar. Patterns built from them match token symbols joined by spaces (see `shapeOf` in
// tokens.ts).

const RECORD_NOUN = anyOf(`adr, record, decision, document, proposal, one, decision record,
  architecture decision, architectural decision, architecture decision record, architectural decision record`);

export const SELF = `(?:(?:this|the present|the current)(?: new)? ${RECORD_NOUN}(?: ASIDE)?|we)`;

export const FILLER_ADVERB = anyOf(`hereby, now, also, therefore, thus, thereby, formally, explicitly, officially,
  directly, then, later, since, subsequently, already, both, accordingly, consequently, further, additionally,
  immediately, still, eventually, ultimately, recently, finally, again, in turn, together, jointly, collectively`);

export const WHOLE_ADVERB =
  anyOf(`fully, wholly, entirely, completely, totally, in full, in whole, outright, altogether,
  in its entirety, in their entirety, as a whole, in (?:all respects|every respect), for good, permanently, wholesale, full, whole, complete, entire`);

export const PART_ADVERB = anyOf(`partially, partly, in part, in parts, partial, narrowly, largely, mostly, mainly,
  substantially, somewhat, selectively, only, in a (?:limited|narrow) (?:way|sense), for the most part, in places`);

/** Adverbs that weaken a claim. It still counts, but is not a plain claim. */
export const HEDGE_ADVERB = anyOf(`effectively, essentially, tentatively, provisionally, implicitly, informally,
  practically, in effect, in practice, de facto, conditionally, temporarily`);

export const NEGATION = anyOf(`not, never, no, nor, neither, without, nothing, none, nobody, cannot, [a-z]+n't,
  in no (?:way|sense), by no means, rather than, instead of, deny, denies, denied, disputes?, disputed, disclaims?, avoids?`);

export const MODAL = anyOf(
  'may, might, could, would, should, must, can, possibly, probably, perhaps, likely, arguably',
);

export const BE = anyOf('is, are, was, were, be, been, being, stays, remains, remain, becomes, became, got, gets');

/** Words that make the rest of a sentence a supposition, an example, or someone else's speech. */
export const SUPPOSITION = anyOf(`if, unless, whether, when, whenever, once, until, suppose, supposing, assuming,
  imagine, in case, e\\.g\\., for example, for instance, example, say, says, said, saying, reads, wrote, claims(?! (?:below|above|are|were)\\b), claimed,
  suggested, considered, consider, considering, mistakenly, wrongly, incorrectly, falsely, (?:earlier|first|previous|initial) (?:draft|version|revision), misconception, myth, untrue, someday, one day, before`);

const ACCEPTED = anyOf('accepted, approved, adopted, ratified, merged');

/** Conditions such as "if accepted". A proposed record's claims are pending anyway, so these do not weaken them. */
export const ON_ACCEPTANCE = `(?:(?:if|once|when|after)(?: (?:it|this|this ${RECORD_NOUN}|REF) is)? ${ACCEPTED}|(?:on|upon|after)(?: its)? (?:acceptance|approval|adoption))`;

export const WHEN = `(?:(?:on |in |as of |from |since |effective (?:from )?)?DATE(?: onwards?| on(?= [.,;]|$))?|effective (?:immediately|now|today)|with immediate effect|from now on|going forward|as of (?:today|now)|today|last (?:year|month|week|spring|summer|autumn|fall|winter))`;

const CAPTION = anyOf('status, related, relationship, relates to, relation, links?, decision, summary, update, NUMBER');

/**
 * Words that may come before the subject of a plain claim. A caption such as "Decision" must be followed by a colon, a
 * dash, a date or brackets, since "Decision 3 superseded" names a part of a record.
 */
export const LEAD_IN = anyOf(`${FILLER_ADVERB}, ${WHEN}, ${ON_ACCEPTANCE}, as a result, as such, in short, in summary,
  in doing so, (?:with|by) this ${RECORD_NOUN}, as a consequence, for this reason, for these reasons, hence, so, and, but,
  note, note that, please note, nb, important, warning, info, caution, notice, ${CAPTION}(?= (?:[:—]|DATE|ASIDE)),
  accepted, approved, implemented, adopted, active, proposed, draft, deprecated, ASIDE, x, [:—|→], [\\x2c]`);

/** Verbs with which a record states its own relations without a subject: "Amends ADR-4 and supersedes ADR-5". */
export const RELATION_VERB = anyOf(`amends, amended, extends, extended, refines, refined, clarifies, clarified,
  builds, relates, related, updates, implements, depends, complements, follows, revises, reverses, narrows, keeps,
  retains, closes, resolves, see, ${SUPERSEDES}, ${SUPERSEDED}, replaces, obsoletes, deprecates`);

export const INDEFINITE = anyOf(
  'a, an, any, another, some, someone, anyone, each, every, future, new, later, newer, whatever, whichever, what, who, you, one',
);

export const SUBORDINATOR = anyOf('which, that, who, whose, where, because, although, though, while, whereas');

/** Words before a reference that still mean the whole record, such as "the earlier decision in". */
export const WHOLE_RECORD = `(?:(?:both|all of|the whole of|the entirety of) )?(?:(?:the|our) )?(?:${anyOf(`earlier, previous,
  prior, old, older, original, existing, former, proposed, accepted, draft, following, preceding`)} )*(?:(?:(?!one )${RECORD_NOUN}s?(?: ASIDE)?|what was|everything) )?(?:${anyOf(`made,
  taken, recorded, described, documented, settled, decided, agreed, captured, set out, outlined`)} )?(?:(?:in|of|from|by) |[:,] )?`;

/** Words that name a part of a record. */
export const PIECE = anyOf(`§, sections?, clauses?, parts?, portions?, aspects?, paragraphs?, items?, points?, half,
  appendix, steps?, rows?, bullets?, rule NUMBER, decisions? (?:NUMBER|ISSUE|[a-z]), phase NUMBER`);

/** Words after a reference that limit the claim to a part of that record. */
export const NARROWING = anyOf(`for, on, regarding, concerning, about, with respect to, with regard to, in respect of,
  as regards, as to, as it, as far as, insofar, in so far, to the extent, where, wherever, except, apart from,
  other than, save, in, within, only, specifically, namely, its, their`);

/** Phrases which say that part of the older record is still in force. */
export const RETENTION = anyOf(`still (?:stands?|applies|apply|holds?|valid|in force|governs?|accepted),
  (?:remains?|stays?) (?:in force|in effect|in place|valid|accepted|active|unchanged|authoritative|intact|as is),
  (?:the rest|the remainder|everything else|all else) (?:of|in|there|is|are|remains?|stays?|holds?|stands?), otherwise unchanged,
  other (?:decisions|parts|sections|clauses|provisions), continues? to (?:apply|hold|govern)`);

export const FINITE_VERB = `(?:${BE}|${MODAL}|${anyOf('has, have, had, does, do, will, stands?, applies, apply, holds?, keeps?, stay, continues?')})`;

/** Builds a pattern that matches the phrase, as whole symbols, anywhere in a string from `shapeOf`. */
export function containing(phrase: string): LazyPattern {
  return new LazyPattern(`(?:^| )${phrase}(?: |$)`);
}

export function startingWith(phrase: string): LazyPattern {
  return new LazyPattern(`^${phrase}(?= |$)`);
}

export function endingWith(phrase: string): LazyPattern {
  return new LazyPattern(`(?<=^| )${phrase}$`);
}

export function exactly(phrase: string): LazyPattern {
  return new LazyPattern(`^(?:${phrase})$`);
}

export const OPENS_WITH_RELATION = startingWith(`(?:${PART_ADVERB} )?${RELATION_VERB}`);

export const JOINS_CLAUSES = endingWith('(?:, (?:and|so)|, (?:and )?(?:therefore|hence|thus))');

export const SOME_RECORD = containing('(?:a|an|any|another)(?: [a-z]+){0,3} (?:adr|record|decision|proposal)');

export const SAYS_PART = containing(`(?:${PART_ADVERB}|${PIECE})`);

export const EACH_ACCEPTANCE = new RegExp(ON_ACCEPTANCE, 'g');
