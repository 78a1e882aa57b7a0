import type { ClaimParty } from '../../claim.js';
import { shapeOf, type Token, withAsides } from '../../tokens.js';
import { limitsRetirement } from '../remarks.js';
import { activeReading } from './active.js';
import { withBareNames } from './bare-names.js';
import * as cues from './cues.js';
import { type Modifiers, modifiersAfter } from './modifiers.js';
import { readTargets, type VerbTarget } from './objects.js';
import { isReference, leading, skipLeading, trailing } from './phrases.js';
import { readQualifier } from './qualifiers.js';
import {
  type ClauseReading,
  type EnglishClause,
  issuesAtStart,
  NO_CLAIMS,
  partyOf,
  type Statement,
} from './reading.js';
import { type ClauseSubject, selfSubject, withoutLeadIn } from './subject-parts.js';
import * as words from './vocabulary.js';

const AGENT = words.startingWith('(?:by|with|in favou?r of|see|in|via|per|→|through)(?: :)?');
const SELF_AGENT = words.startingWith(
  `(?:here|(?:by|in|with) (?:(?:this|the present|the current)(?: new)? (?:adr|record|decision|document|proposal|one)|this(?= [.,;]|$)|the decision (?:below|above|here)))`,
);
const AGENT_WORDS = words.startingWith('(?:the|a|our|new|newer|later|decisions?|adrs?|record|in|of|made)');
const AGENT_IN_ASIDE = words.startingWith('(?:by|see|in|per|DATE|[,:—])');
const NUMBER_ALONE = /^(?:by\s+|see\s+)?\d{1,3}$/i;
const FOR_A_PART = words.startingWith('(?:for|regarding|where|as regards|with respect to)(?: [a-z]+){1,5} only');
const OPENS_SUBJECT = words.startingWith(`(?:the|its|that|only|REF|QUOTE|CODE|${words.PIECE})`);
const OWN_PIECE = words.containing('(?:below|above|here|this|these|following|original)');

/** The records that do the superseding in a passive clause, such as ADR-9 in "superseded by ADR-9". */
interface Agents {
  targets: VerbTarget[];
  isSelf: boolean;
  /**
   * True if "by" or "with" introduces the records, rather than a vaguer word such as "see". In a field or a status, no
   * word is needed.
   */
  explicit: boolean;
  partial: boolean;
  rest: readonly Token[];
}

function readAgents(clause: EnglishClause, back: Modifiers): Agents {
  const by = back.rest.findIndex((token) => token.symbol === cues.AGENT_MARKER);
  // "Superseded for the web client by ADR-9" and "Superseded terms (ADR-9)" name the affected part before the
  // successor.
  const pieceFirst =
    by > 0 &&
    by < 10 &&
    cues.PIECE_BEFORE_AGENT.test(back.rest[0]?.symbol ?? '') &&
    !back.rest.slice(0, by).some(isReference);
  const agent = pieceFirst && !leading(back.rest, SELF_AGENT) ? back.rest.slice(by) : back.rest;
  const selfLength = leading(agent, SELF_AGENT);
  if (selfLength)
    return { targets: [], isSelf: true, explicit: true, partial: agent !== back.rest, rest: agent.slice(selfLength) };
  const asideAt = back.rest
    .slice(0, 3)
    .findIndex(
      (token) =>
        token.symbol === 'ASIDE' &&
        (token.inner?.some(isReference) || (clause.opensStatus && NUMBER_ALONE.test(token.text))),
    );
  const marker = pieceFirst ? by + 1 : leading(back.rest, AGENT);
  let rest = marker ? back.rest.slice(marker) : back.rest;
  if (!marker && asideAt >= 0 && !isReference(rest[0]))
    rest = skipLeading(back.rest[asideAt]?.inner ?? [], AGENT_IN_ASIDE);
  else if (!marker && clause.source === 'prose') rest = [];
  const explicit =
    marker > 0
      ? cues.EXPLICIT_AGENT.test(back.rest[marker - 1]?.symbol ?? '') || back.rest[0]?.symbol === cues.AGENT_MARKER
      : clause.source !== 'prose';
  const afterBy = marker ? modifiersAfter(rest) : undefined;
  rest = withBareNames(afterBy?.rest ?? rest, clause);
  const named = skipLeading(rest, AGENT_WORDS);
  // "By continuous delivery (ADR-9)" names the record in brackets.
  const bracketed = named.slice(0, 8).find((token) => token.symbol === 'ASIDE' && isReference(token.inner?.[0]));
  const direct = readTargets(isReference(named[0]) ? named : rest);
  const targets =
    direct.length || !marker || cues.NO_AGENT.test(named[0]?.symbol ?? '') || named.some(isReference)
      ? direct
      : readTargets(bracketed?.inner ?? []).map((target) => ({ ...target, doubtful: true }));
  return {
    targets,
    isSelf: false,
    explicit,
    partial: pieceFirst || Boolean(afterBy?.partial) || (!marker && asideAt > 0),
    rest,
  };
}

function supersededHere(subject: ClauseSubject, agents: Agents, partial: boolean, sure: boolean): ClauseReading {
  if (subject.kind !== 'records') return NO_CLAIMS;
  const title = readQualifier(subject.qualifier);
  const tail = readQualifier(agents.rest);
  if (agents.isSelf && tail.unreal) return NO_CLAIMS;
  const statements = subject.tokens.map(
    (token): Statement => ({
      newer: 'self',
      older: partyOf(token),
      partial: partial || subject.partial || (agents.isSelf && tail.partial),
      plain: sure && agents.isSelf && subject.plain && !tail.doubtful,
      glosses: [...title.glosses, ...(agents.isSelf ? tail.glosses : [])],
      inferred: !agents.isSelf,
      hedged: !sure || (agents.isSelf && tail.hedged),
    }),
  );
  return { statements, taskLinks: [] };
}

const AMENDED_BY = words.endingWith(
  '(?:amended|updated|revised|changed|narrowed|extended)(?: [a-zA-Z]+){0,2} (?:by|per)',
);

function amenderIn(tokens: readonly Token[]): Token | undefined {
  return tokens.findLast((token, index) => isReference(token) && trailing(tokens.slice(0, index), AMENDED_BY) > 0);
}

const POSSIBLE_SUCCESSOR = /^(?:REF|ISSUE|LINK)$/;

/** Reads a clause in the passive voice: "Superseded by ADR-12", or "ADR-4 is superseded by this record". */
export function passiveReading(
  clause: EnglishClause,
  subject: ClauseSubject,
  front: Modifiers,
  back: Modifiers,
): ClauseReading {
  const agents = readAgents(clause, back);
  const saysPartial =
    front.partial ||
    back.partial ||
    agents.partial ||
    (subject.kind === 'records' && leading(back.rest, FOR_A_PART) > 0);
  // Unless this record is the successor, "will be" and "is being" mean that the supersession has not happened yet.
  const isComing =
    !agents.isSelf && clause.before.slice(front.rest.length).some(({ symbol }) => cues.STILL_TO_COME.test(symbol));
  const opening = withoutLeadIn(clause.before);
  const isOpeningKnown =
    subject.kind !== 'records' || subject.plain || !opening.length || leading(opening, OPENS_SUBJECT) > 0;
  const isSure = !front.hedged && !back.hedged && !isComing && isOpeningKnown;
  if (clause.verb.loose && (subject.kind === 'thing' || subject.partial || agents.partial || !agents.explicit))
    return NO_CLAIMS;
  // In "Superseded by this record: ADR-4" the older record comes last, so read it like an active clause.
  if (agents.isSelf && agents.rest[0]?.symbol === ':' && !withoutLeadIn(front.rest).length) {
    return activeReading(
      { ...clause, verb: { ...clause.verb, form: 'present' } },
      selfSubject(true),
      front,
      modifiersAfter(agents.rest),
    );
  }
  if (agents.isSelf) return supersededHere(subject, agents, saysPartial, isSure);

  if (subject.kind === 'records' && !agents.targets.length) {
    // If "ADR-4 is superseded" is stated as a decision or consequence and names no successor, assume that this record
    // is the successor.
    const isPresent = front.passive && clause.before.some((token) => cues.PRESENT_TENSE.test(token.symbol));
    const isDecided =
      !agents.explicit &&
      (saysPartial ? subject.plain || clause.topic !== undefined : (subject.plain || subject.partial) && isPresent);
    const isEnacted = clause.before.some((token) => token.symbol === cues.ENACTMENT);
    return isDecided ? supersededHere(subject, { ...agents, isSelf: isEnacted }, saysPartial, isSure) : NO_CLAIMS;
  }
  // A note without a subject in the middle of a section is about the text next to it, not about the whole record.
  const isNoteOnPassage =
    subject.kind === 'self' && !subject.stated && clause.source === 'prose' && clause.zone !== 'head';
  const partial = saysPartial || subject.kind === 'thing' || subject.partial || isNoteOnPassage;
  // In "Amended by ADR-20: the export step is superseded", the amending record is the successor.
  const amender = amenderIn(withAsides([...clause.previous, ...clause.before]));
  const targets: VerbTarget[] =
    !agents.targets.length && amender
      ? [{ token: amender, partial: true, doubtful: true, unreal: false, glosses: [] }]
      : agents.targets;
  const isOwnPiece = subject.kind === 'thing' && OWN_PIECE.test(shapeOf(clause.before));
  // "Superseded in part by ADR-9" is a standard phrase that a record uses about itself, so it needs no subject.
  const isSetPhrase =
    clause.opensStatus || clause.source === 'field' || (saysPartial && subject.kind === 'self' && subject.plain);
  const unstated = subject.kind === 'self' && !subject.stated && !isSetPhrase;
  const olders: readonly ClaimParty[] = subject.kind === 'records' ? subject.tokens.map(partyOf) : ['self'];
  const statements = olders.flatMap((older) =>
    targets.map(
      (target): Statement => ({
        newer: partyOf(target.token),
        older,
        // "By section 2 of ADR-9" names a part of the successor. That does not make the claim partial.
        partial: partial || target.token === amender || narrowsSubject(target, agents),
        plain:
          isSure &&
          agents.explicit &&
          subject.kind !== 'thing' &&
          subject.plain &&
          !isNoteOnPassage &&
          !target.doubtful,
        glosses: target.glosses.map(({ text, narrows }) => ({ text, narrows: narrows && limitsRetirement(text) })),
        inferred: subject.kind === 'thing' && !isOwnPiece,
        unstated,
        hedged: !isSure || target.hedged,
      }),
    ),
  );
  if (subject.kind === 'records' || isComing) return { statements, taskLinks: [] };
  const namesSuccessor = statements.length > 0 || clause.after.some((token) => POSSIBLE_SUCCESSOR.test(token.symbol));
  const narrowed = statements.some(
    (statement) => statement.partial || statement.glosses.some((gloss) => limitsRetirement(gloss.text)),
  );
  return {
    statements,
    taskLinks: clause.verb.loose ? [] : issuesAtStart(agents.rest, 'superseded-by'),
    retires: { partial: partial || narrowed, namesSuccessor },
  };
}

const PARTLY = words.startingWith(`(?:[,:—] )?${words.PART_ADVERB}`);

function narrowsSubject(target: VerbTarget, agents: Agents): boolean {
  return leading(agents.rest.slice(agents.rest.indexOf(target.token) + 1), PARTLY) > 0;
}
