import { anyOf } from '../../base/patterns.js';
import type { Status } from '../status.js';
import { SUPERSEDE_STEM, SUPERSEDED, SUPERSEDES, SUPERSEDING_WORD, SUPERSESSION } from './supersede.js';

/**
 * Patterns for the reason and the date of a record's status. Labels are matched as lower-case words joined by single
 * spaces.
 */
export const REASON_WORDS = {
  /** The label that an edit writes in the text, and the key that it writes in front matter. */
  written: { label: 'reason', key: 'status reason' },
  label: /^(?:(?:status )?reasons?|reasons? for (?:the )?status(?: change)?|status (?:rationale|change reason))$/,
  /** Labels that give the reason for the status only inside the Status section. Elsewhere they explain the decision. */
  labelInStatus: /^(?:why|rationale|justification)$/,
  /**
   * Labels that name the status they explain, such as "rejection reason". The group that matches captures that word.
   */
  labelOfEvent:
    /^(?:(\w+) (?:reasons?|rationale)|(?:reasons?|rationale) (?:for )?(\w+)|why (?:it was |this was )?(\w+))$/,
  dayLabel: /^status (?:date|changed|updated|since)(?: on| at)?$/,
  dayLabelOfEvent: /^(?:(\w+) (?:on|at|date)|date (?:of )?(\w+))$/,
  events: {
    accepted: /^(?:accept(?:ed|ance)|approv(?:ed|al))$/,
    rejected: /^(?:reject(?:ed|ion|ing)?|withdraw(?:n|al)|declin(?:ed|ing))$/,
    deprecated: /^(?:deprecat(?:ed|ion|ing)|retire(?:d|ment))$/,
    superseded: new RegExp(`^(?:${SUPERSEDED}|${SUPERSEDING_WORD}|${SUPERSESSION}|${SUPERSEDE_STEM}ence)$`),
  } satisfies Partial<Record<Status, RegExp>>,
  /** Headers of the column in a status history table that explains each step. */
  column: /^(?:notes?|comments?|remarks?|details?|description)$/,
  because: /^(?:because|due|owing)$/,
  /** Matches raw text that gives no reason, because it points to another record or describes a relation or the past. */
  pointsElsewhere: new RegExp(
    String.raw`^\W*(?:(?:partly|partially|later) )?${anyOf(`see, cf, ${SUPERSEDE_STEM}\\w*, replace[sd], amend\\w*, extend(?:s|ed), refine[sd],
      clarifie[sd], relate[sd], depends, builds on, implements, updates, originally, formerly, which`)}\b`,
    'i',
  ),
  /** Matches a raw line such as "Supersedes ADR-4". A reason below it may explain that relation, and not the status. */
  ofOlderRecord: new RegExp(String.raw`^\W*(?:${SUPERSEDES}|replaces|amends|extends)\b`, 'i'),
};
