import { anyOf } from '../../base/patterns.js';
import { SUPERSEDED } from './supersede.js';

// English words that `log/` looks for in paths, ids and titles. Words that the hook's early exit needs are in
// `folder-words.ts` instead.

/** Matches a file in a folder that is named after a status, and captures that status. */
export const STATUS_FOLDER = new RegExp(`/[._]?(${SUPERSEDED}|deprecated|rejected|proposed|accepted)/[^/]*$`, 'i');

/** Matches the name of a folder for records at one stage of their life, where the name is not a status word. */
export const STAGE_FOLDER = /^(?:archived?|old|drafts?|proposals)$/;

/** Matches a folder name that may name a series of proposals: `rfc`, `rfd`, or a plural such as `peps`. */
export const MAYBE_PROPOSAL_FOLDER = /^rf[cd]$|s$/;

/** Matches the documentation folders at the end of a path, such as `/docs/architecture`. */
export const TRAILING_DOCS_FOLDERS =
  /(?:(?:^|\/)[._]?(?:docs?|documentation|architecture|design|references?|internal|dev|content|wiki))+$/i;

/** Captures the package folder before a documentation folder: `services/pay` in `services/pay/docs/adr/0001-x.md`. */
export const PACKAGE_BEFORE_DOCS =
  /^(.*?)(?:^|\/)\.?(?:docs?|documentation|(?:web)?site|www|adrs?|decisions|architecture)\//i;

/** Matches a folder of instructions for tools, such as coding agents. */
export const TOOL_FOLDER = /(?:^|\/)(?:skills|prompts|commands|instructions|rules)\//i;

export const CONTAINS_GENERATED = /generated/i;

/** Matches a word that marks a file name or title as that of a guide. */
export const GUIDE =
  /(?:^|[-_. ])(?:how[-_ ]to[-_ ]write|writing|guides?|guidelines|instructions|prompt|process)(?:[-_. ]|$)/i;

export const MENTIONS_RECORDS = /adr|decision|record/i;

/** Matches "ADR" or "decision" as a whole word in a file name. */
export const NAMED_FOR_RECORDS = /(?<![a-z])(?:adrs?|decisions?)(?![a-z])/i;

/** Matches an id anywhere in a file name, as in `notes-on-adr-12`. */
export const ADR_ID_IN_NAME = /(?:^|[-_])adr[-_]?\d/i;

export const TEMPLATE_SLUG = /^(?:adr[-_])?template$/i;

/** Matches the language tag of an English file, as in `0003-queues.en`. */
export const ENGLISH_ENDING = /[._-]en$/i;

/** Words in a file name that may mark a supplement to a record. */
export const SUPPLEMENT_WORD =
  anyOf(`appendix, appendices, addendum, annex, amendment, review, notes, research, analysis, plan,
  implementation, examples?, faq, summary, diagrams?, evidence, supplement, attachment, checklist, questions, prd,
  guide, runbook, rollout, tasks, debate(?:[-_]log)?`);

/** Matches the start of a slug that always marks a supplement. */
export const SUPPLEMENT_PREFIX = /^(?:appendix|addendum|annex|amendment|supplement)(?:[-_.]|$)/i;

/** Matches the `#` in a typed id, such as `#6` or `ADR #6`. */
export const NUMBER_SIGN_IN_ID = /^#|(?<=adr)\s*#/i;

/** Matches the prefixes that fit any record's id: "adr", or none. */
export const GENERIC_ID_PREFIX = /^(?:adr)?$/;

/**
 * Matches a link text that is only an id, such as "ADR-12". Most link texts are, and they need no comparison with
 * titles.
 */
export const ONLY_AN_ID = /^(?:adr[- ]?)?\d{1,7}$/i;

/** The "by" of "amended by" makes the direction of a claim explicit. */
export const CONTAINS_BY = /\bby\b/i;

/** Matches a word or sign that joins several topics in a title, as in "Logging and tracing". */
export const JOINS_TOPICS = /\band\b|[,&+]/;

/** Matches an ending that replaces a final "y", as in "retries" and "retried". */
export const ENDING_OF_Y_WORD = /(?:ies|ied)$/;

/** Matches a common English ending. It includes a final "e", so that "cache" and "caching" get the same stem. */
export const INFLECTION_ENDING = /(?:ing|ed|es|(?<!s)s|e)$/;
