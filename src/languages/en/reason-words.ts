import { anyOf } from '../../base/patterns.js';
import type { Status } from '../status.js';

/** How a record says why it has its status, and since when. Labels are lower-case words joined by single spaces. */
export const REASON_WORDS = {
  /** What an edit writes in the text, and as a key of front matter. */
  written: { label: 'reason', key: 'status reason' },
  label: /^(?:(?:status )?reasons?|reasons? for (?:the )?status(?: change)?|status (?:rationale|change reason))$/,
  /** Outside the Status section these are about the decision. */
  labelInStatus: /^(?:why|rationale|justification)$/,
  /** Labels that name their status, which is the first group that matches. */
  labelOfEvent:
    /^(?:(\w+) (?:reasons?|rationale)|(?:reasons?|rationale) (?:for )?(\w+)|why (?:it was |this was )?(\w+))$/,
  dayLabel: /^status (?:date|changed|updated|since)(?: on| at)?$/,
  dayLabelOfEvent: /^(?:(\w+) (?:on|at|date)|date (?:of )?(\w+))$/,
  events: {
    accepted: /^(?:accept(?:ed|ance)|approv(?:ed|al))$/,
    rejected: /^(?:reject(?:ed|ion|ing)?|withdraw(?:n|al)|declin(?:ed|ing))$/,
    deprecated: /^(?:deprecat(?:ed|ion|ing)|retire(?:d|ment))$/,
    superseded: /^(?:super[sc]e(?:ded|ding|ssion|dence))$/,
  } satisfies Partial<Record<Status, RegExp>>,
  /** The column of a history that explains each step. */
  column: /^(?:notes?|comments?|remarks?|details?|description)$/,
  because: /^(?:because|due|owing)$/,
  /** As written: it points to another record, or tells of a relation or of the past, and gives no reason. */
  pointsElsewhere: new RegExp(
    String.raw`^\W*(?:(?:partly|partially|later) )?${anyOf(`see, cf, super[sc]ee?d\\w*, replace[sd], amend\\w*, extend(?:s|ed), refine[sd],
      clarifie[sd], relate[sd], depends, builds on, implements, updates, originally, formerly, which`)}\b`,
    'i',
  ),
  /** As written: a relation to an older record, which may have a reason of its own below it. */
  ofOlderRecord: /^\W*(?:super[sc]ee?des|replaces|amends|extends)\b/i,
};
