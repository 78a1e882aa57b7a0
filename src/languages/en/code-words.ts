import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { SUPERSEDE_STEM, SUPERSEDED } from './supersede.js';

const REMOVE =
  anyOf(`delet(?:e|es|ed|ing|ion of), remov(?:e|es|ed|ing|al of), drop(?:s|ped|ping)?, retir(?:e|es|ed|ing),
  replac(?:e|es|ed|ing), renam(?:e|es|ed|ing), mov(?:e|es|ed|ing), relocat(?:e|es|ed|ing), deprecat(?:e|es|ed|ing),
  decommission(?:s|ed|ing)?, eliminat(?:e|es|ed|ing), (?:get|got) rid of, phas(?:e|es|ed|ing) out, rip(?:ped)? out, sunset,
  split(?:s|ting)?, fold(?:s|ed)?, merge(?= \\W+$), collaps(?:e|es|ed), ${SUPERSEDE_STEM}(?:e|es|ed|ing), archiv(?:e|es|ed), stop using, tear down,
  (?:migrat|mov|switch|renam)\\w* (?:\\w+ ){0,4}(?:away from|off|out of|from), instead of, in place of, rather than, no more, git (?:rm|mv)`);

/** Words that end the object of a verb. In "remove the flag from `a.ts`", the path is not what is removed. */
const PREPOSITION =
  anyOf(`in, into, inside, within, from, to, by, with, through, via, except, at, on, for, using, per, see,
  but, only, is, are, lives?, stays?, remains?, keeps?, adds?, create, uses?, because, so, when, if`);

const GONE = anyOf(`deleted, removed, dropped, retired, replaced, renamed, moved, relocated, deprecated, decommissioned,
  eliminated, ${SUPERSEDED}, archived, split, folded, merged into, collapsed, gone, obsolete, dead, temporary, phased out, torn down`);

const REMOVE_IMPERATIVE = anyOf('remove, delete, drop, retire, rename, replace, decommission, deprecate, sunset');

const EDIT = anyOf(`update, rewrite, modify, change, edit, refactor, rework, extend, fix, adjust, adapt, patch, migrate,
  convert, port, amend, revise, simplify, trim, extract, add, wire, touch, clean up`);

const EDITED =
  anyOf(`updated, rewritten, modified, changed, edited, refactored, reworked, extended, fixed, adjusted, adapted,
  patched, migrated, converted, ported, amended, revised, simplified, trimmed, extracted, touched, cleaned up, inverted`);

/** Matches "used to" about the past ("we used to poll"), but not about a purpose ("is used to poll"). */
const USED_TO = String.raw`(?<!\b(?:is|are|be|been|being|gets?) (?:\w+ )?)used to`;

const PAST_TENSE = String.raw`(?<!\b(?:if|when|unless|whether|that|until)\b[^,;]{0,60})\b(?:was|were|had)\b`;

const STILL_APPLIES = anyOf(`(?:remains?|stays?|(?:is|are) still) (?:valid|in force|in effect),
  still (?:applies|apply|holds?|stands?), survives, carr(?:y|ies) forward unchanged, decision (?:holds|stands)`);

const DONE = anyOf('implemented, shipped, landed, deployed, rolled out, in production');

/**
 * Patterns for how records mention code, and how code mentions records. Labels and section names are matched as
 * lower-case words, and everything else as written.
 */
export const CODE_WORDS = {
  /** Labels of fields that list the files which the decision governs. */
  scope: /^(?:scope|files|paths|applies to|verified in|affects|governs|affected (?:files|paths))$/,
  /** Labels of fields that name the test or tool which checks the decision. */
  checkedBy: /^(?:(?:enforced|verified|tested|checked|guarded) by|enforcement|verified in)$/,
  /** Labels of fields that give the date of the next review. */
  review: /^(?:(?:review|revisit) (?:by|on|date|due|after)|next review(?: date| due)?)$/,
  reviewed: /^(?:last review(?:ed)?|reviewed(?: on)?)$/,
  /** The name of the Enforcement section, which contains the patterns to check in code. */
  enforcement: /^[ei]nforc/,
  /** Names of sections about the past or about one-time work, where a path need not exist today. */
  passing: new LazyPattern(
    `(?:^| )${anyOf(`history, changelog, change log, before, previous, prior, old, legacy, current state, today, status quo,
      migration, rollout, removed, removals?, deleted, deletions?, retired, clean ?up, evidence, follow ups?`)}(?: |$)`,
  ),
  /** Names of sections that describe the earlier situation or list the work to do. */
  background: new LazyPattern(
    `^(?:context|background|problem|motivation|current|existing|phase|step)\\b|(?:^| )${anyOf(`plan, steps, tasks, to ?do, action items,
      checklist, work items, changes, changed, modified, to (?:change|modify|update)`)}$`,
  ),
  /**
   * Words before a path that send the reader to it, such as "see" or "defined in". They count even in a `background`
   * section.
   */
  pointsTo:
    /\b(?:see|cf\.?|(?:lives?|defined|recorded|described|documented|kept|implemented|configured) (?:in|at|under))\W*$/i,
  /** Names of sections that list the governed files, as a `scope` field does. */
  listOfFiles: /^(?:files|paths|applies to|affected (?:files|paths))$/,
  /** A sentence that only recommends a link for reading. The caller replaces the link with a NUL character. */
  forReading: new LazyPattern(
    String.raw`\b${anyOf(`see, cf, compare, refer to, consult, according to, per, as in, for (?:more|details|background|context), more (?:in|at),
      (?:described|explained|discussed|outlined|noted|mentioned|shown|stated|detailed|covered) (?:in|at|by|under)`)}\b[^;\0]{0,60}\0` +
      String.raw`|\bas (?:\w+ ){0,2}\0|\b(?:details|background|instructions)\b[^;\0]{0,30}\0` +
      String.raw`|\0\W*(?:for (?:more|further|details|background|context|an? )|(?:explains|describes|says|shows|tells|has (?:more|the details))\b)`,
    'i',
  ),
  /** A sentence that decides what a linked page must contain. The caller replaces the link with a NUL character. */
  keepsPage: new LazyPattern(
    String.raw`\0[^\w)]*(?:must|shall|should|will|(?:is|becomes|remains|stays) (?:\w+ ){0,3}(?:source of truth|canonical|authoritative|generated|kept|maintained|updated))\b` +
      String.raw`|\b${anyOf('keep, maintain, update, generate')} (?:[\w-]+ ){0,2}\0` +
      String.raw`|\b${anyOf('must, shall, should, will, we')} (?:be |also )?${anyOf('keep, kept, track(?:ed)?, list(?:ed)?, record(?:ed)?, document(?:ed)?, add(?:ed)?, maintain(?:ed)?, write, written')}\b[^;,(\0]{0,60}\b(?:in|to) (?:the )?\0`,
    'i',
  ),
  /** A title such as "Remove the cron runner". The first group captures what is removed. */
  removingTitle: new LazyPattern(
    String.raw`^(?:adr)?[\W\d]*${REMOVE_IMPERATIVE}\s(.*?)(?:\s${PREPOSITION}\s|\sand\s|[;:,—(]|$)`,
    'i',
  ),
  /**
   * A sentence that asks for a one-time edit to a file, such as "Remove the flag from …". The caller replaces the path
   * with a NUL character.
   */
  editsOnce: new LazyPattern(
    String.raw`^\W*${REMOVE_IMPERATIVE}\s[^;\0]*\b(?:from|in)\W*\0|^\W*\0\W*[—–:-]\s${REMOVE_IMPERATIVE}\s|^\W*(?:\w+ )?(?:updated|renamed)(?: with \w+)?\W*:`,
    'i',
  ),
  /**
   * A sentence that asks for a change to a file, or reports that it was changed or left alone. The caller replaces the
   * path with a NUL character.
   */
  changes: new LazyPattern(
    String.raw`(?:^\W*|\b(?:we|will|shall|must|should|needs? to) (?:also )?)(?:${EDIT}|${EDITED}) [^;]*\0|^\W*\[[ x]\]|\b(?:untouched|unaffected|(?:this|same) (?:pr|pull request|commit))\b` +
      String.raw`|\0[^;]*\b(?:(?:is|are|be|been|gets?) (?:\w+ )?${EDITED}|(?:must|will|should|needs? to) change|needs? (?:updat|rewrit|chang|refactor)\w+)\b` +
      String.raw`|\0\W*(?:[—–:-] |\()(?:${EDIT}|${EDITED})\b|\b${EDITED}\W*:\W*\0`,
    'i',
  ),
  /** Words before a path which say that it is removed or old, such as "delete" or "the legacy". */
  removesNext: new LazyPattern(
    String.raw`(?<!\b(?:not|never|n['’]t) )\b${REMOVE}\b(?:(?!\b${PREPOSITION}\b)[^;])*$|\b${anyOf('old, legacy, former, previous, original, obsolete, no')} (?:[\w-]+ )?\W*$`,
    'is',
  ),
  /** Words after a path which say that it is removed or moved, such as "was deleted". */
  removesLast: new LazyPattern(
    String.raw`^(?:(?:(?!\b(?:that|which|when|if|not|never)\b)[^;:]){0,120}?\b(?:is|are|was|were|be|been|gets?)\s(?:\w+\s)?\W*|[^\w\n]*)${GONE}\b(?! (?:from \W|here|out of \W))|^\W{0,4}\s?(?:→|->|=>|goes\b|go away|becomes\b|(?:moves?|rewrites?) to\b|folds? into\b|disappears?\b)|^[^.;]{0,80}\b${GONE} (?:by|in) (?:pr )?#\d`,
    'is',
  ),
  /** Words which show that the sentence around a path is about the past, or about a mere possibility. */
  notCurrent: new LazyPattern(
    String.raw`\b${anyOf(`was, were, had, formerly, previously, originally, historically, initially, ${USED_TO}, no longer, until,
      at the time, before this, prior to, today, currently, would, could, might, e\\.g, for example, for instance, such as,
      does not exist, out of scope, lived, earlier (?:draft|version|proposal)`)}\b`,
    'i',
  ),
  /** Words next to a path which show that it belongs to another repository. */
  elsewhere:
    /\bupstream\b|\b(?:their|that|another|other|private|separate|sibling|external|(?:in|of) the (?!same|this)[\w-]+) repo(?:sitory)?\b/i,
  /** The text between a symbol's name and the path of its file, as in "`retry` defined in `queue.ts`". */
  symbolIn: /^\W{1,4}(?:(?:class|function|method|test|constant|type) )?(?:(?:defined )?in\s+|\()\W{1,4}$/,
  /** Words in the sentence of a citation which show that the writer knows that the record is retired. */
  knowsRetired: new LazyPattern(
    String.raw`\b${anyOf(`${SUPERSEDE_STEM}\\w*, deprecated, retire[ds], retirement, obsolete\\w*, withdr[ae]wn?, abandoned, formerly, previously,
      originally, historical(?:ly)?, outdated, no longer, ${USED_TO}, pre-adr, predates?, era, removes the need`)}\b` +
      String.raw`|(?<!\b(?:is|are|be|gets?) (?:\w+ )?)\b${anyOf('replaced, rejected, reverted, reversed, removed, dropped')}\b` +
      `|${PAST_TENSE}`,
    'i',
  ),
  /**
   * Words before an id which mark it as a decision's former id ("formerly ADR-17"), or as one that was merged into it
   * ("Consolidates: ADR-3").
   */
  formerId: new LazyPattern(
    String.raw`\b${anyOf('former(?:ly)?, previously, originally, was, ex, legacy, renumbered from')}[\s:*_\x60[-]*$` +
      String.raw`|\b${anyOf('consolidates, consolidated from, absorbs')}\b(?:[^.:]{0,20}:\W*|\W*)(?:adr[^.;]*)?$`,
    'i',
  ),
  /** Words which show that a sentence is about the past. */
  tellsPast: new LazyPattern(
    String.raw`\b${anyOf(`formerly, previously, originally, historically, no longer, ${USED_TO}`)}\b|${PAST_TENSE}`,
    'i',
  ),
  /**
   * Weaker hints that the writer knows that the cited record is retired. They do not count if `asAuthority` matches.
   */
  hintsAtPast: new LazyPattern(
    String.raw`\b${anyOf(`replac\\w*, deprecat\\w*, reject\\w*, retir\\w*, abandon\\w*, revert\\w*, revers(?:e[sd]|ing|al), removed, removal,
      dropped, stale, former, previous, original, histor\\w*, legacy, old, was, were, had, once, earlier, prior, since, unlike, instead of`)}\b`,
    'i',
  ),
  /**
   * A sentence that relies on the cited record, as in "per ADR-4". The caller replaces the citation with a NUL
   * character.
   */
  asAuthority: /\b(?:per|see) \0|\bas \0 \w+s\b|\(\0\)\W*$|^\W*\0:/i,
  /** Words which show that a sentence explains what is not done. Such a sentence may rightly cite a rejected record. */
  declines: /\b(?:not?|never|why|against|rather than|instead of)\b|n['’]t\b/i,
  /**
   * Words such as "still applies", which say that part of a retired record is in force. They are looked for at the top
   * of that record and next to a citation of it.
   */
  partStands: new LazyPattern(
    String.raw`\b(?=${STILL_APPLIES}\b)(?<!\b(?:no|none|nothing|not|never|longer)\b[^.;,]{0,60})`,
    'i',
  ),
  /** Ways to say that the decision is implemented: in the status, as a field's label and value, or in a sentence. */
  done: {
    inStatus: new LazyPattern(
      String.raw`(?<!\b(?:not|be|being|once|when|until|if|after|partly|partially|yet|is) )\b${DONE}\b`,
      'i',
    ),
    label: /^(?:implemented(?: in| by| on)?|implementation(?: status)?|shipped(?: in)?)$/,
    value: new LazyPattern(String.raw`^\W*(?:yes|true|done|completed?|merged|${DONE})\b`, 'i'),
    sentence: new LazyPattern(
      String.raw`(?:^|[.!]\s)\W*(?:(?:this|the)(?: adr| decision| proposal| design| record)? (?:has (?:now |already )?been|is (?:now|already|fully)|was)(?: fully)? ${DONE}|(?:this(?: adr| decision| proposal)? is )?(?:implemented|shipped) (?:in|by) (?:pr |pull request )?\W?(?:#|v?\d))`,
      'i',
    ),
  },
};

/** A word between the items of a list. */
export const JOINS_LIST = /^(?:and|or)$/;
