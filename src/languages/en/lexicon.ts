import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import type { LexiconWording } from '../lexicon.js';
import type { Status } from '../status.js';
import { ANY_VERB } from './claims/verbs.js';
import { containing, NARROWING, PART_ADVERB, PIECE, startingWith } from './claims/vocabulary.js';
import { CODE_WORDS } from './code-words.js';
import { DECISION_DAY, MONTH } from './date-words.js';
import {
  SUPERSEDE_STEM,
  SUPERSEDED,
  SUPERSEDED_IN_STATUS,
  SUPERSEDED_STATUS_WORDS,
  SUPERSEDES,
  SUPERSESSION,
} from './supersede.js';

/**
 * The English word lists and patterns. Patterns match lower-case words joined by single spaces, unless noted otherwise.
 * The rest of the code identifies sections and labels by their standard English names.
 */
export const english = {
  /** The phrases for each status, separated by commas. */
  statuses: {
    proposed: `proposed, proposal, draft, drafted, drafting, pending, in review, under review, for review, review,
    reviewing, ready for review, in discussion, under discussion, for discussion, discussion, under consideration,
    in consideration, for consideration, under evaluation, in evaluation, needs review, to be decided, not yet decided, awaiting, rfc, request for comments, last call, open, submitted, candidate, wip, work in progress, not yet accepted, not yet approved, undecided`,
    accepted: `accepted, approved, implementable, implemented, active, adopted, decided, agreed, ratified, final, finalized, finalised,
    done, complete, completed, in force, in effect, effective, in use, shipped, confirmed, reinstated, re accepted, reaccepted,
    accepted again, approved again, active again, in force again,
    partially implemented, partly implemented, amended, extended, updated, revised, clarified, refined`,
    rejected: `rejected, declined, abandoned, withdrawn, cancelled, canceled, dropped, discarded, denied, not accepted,
    refused, not approved, not adopted, not pursued, wontfix, won't do, won't fix, won't implement`,
    deprecated: `deprecated, depreciated, obsolete, obsoleted, retired, outdated, out of date, no longer relevant,
    no longer applicable, no longer applies, no longer valid, no longer in effect, no longer in force, no longer in use,
    no longer used, no longer active, no longer current, no longer holds, sunset, sunsetted, discontinued, decommissioned,
    phased out, reverted, rolled back, backed out, reversed, revoked, rescinded, repealed, overturned, invalidated,
    annulled, defunct, made obsolete, rendered obsolete, made moot, rendered moot`,
    superseded: `${SUPERSEDED_STATUS_WORDS}, replaced, obsoleted by`,
    // Recognised words that are none of the five statuses above: the record is neither decided nor retired.
    other: `on hold, in progress, deferred, postponed, paused, experimental, tbd, incomplete,
    partially accepted, partly accepted, trial, provisional, legacy`,
  } satisfies Record<Exclude<Status, 'none'>, string>,
  /**
   * Words that describe pages and work as often as decisions. They count only at the start of a status, followed by no
   * more than a remark, and any other status word overrides them. The phrases for "superseded" must be followed by a
   * reference.
   */
  looseStatuses: {
    proposed: 'initial draft, first draft, suggested, idea, exploring, evaluating, considering, discussing',
    accepted:
      'accept, approve, signed off, decision made, current, live, living, stable, established, enacted, delivered, deployed, released, validated, verified, landed, in production',
    rejected: 'reject, decline',
    deprecated: 'deprecate, archived, historical, historic, removed, expired, void',
    superseded: `merged into, folded into, rolled into, consolidated into, absorbed into, absorbed by, subsumed into, subsumed by,
    overridden by, overtaken by, succeeded by, supplanted by, displaced by`,
  } satisfies Partial<Record<Status, string>>,
  /** Frequent English words that the other supported languages do not have, used to detect English text. */
  common:
    `the this that is are was be been have of and to with for which not it we its but only if when may would should
    could`.split(/\s+/),
  statusText: {
    /** Phrases from a template's advice on choosing a status. */
    guidance: /\b(?:may be|one of|such as|what is the status)\b/,
    /** First words which show that the text is not a status at all, not even an unknown one. */
    none: new RegExp(`^(?:${SUPERSEDES}|amends|extends|see|n/a|none|status|[.—|])$`),
    /** Words that any reader understands as a status, although they do not say whether the record is in force. */
    ordinary: startingWith(
      anyOf(`parked, shelved, moot, blocked, stalled, suspended, tabled, frozen, delayed, dormant, inactive, planned, ongoing, waiting,
        not (?:yet )?(?:implemented|started), (?:in|under) (?:writing|development|investigation|trial|test), exploratory, recommended, new, informational, informative,
        reference, pilot, prototype, temporary, interim, tentative, closed, resolved, merged, published`),
    ),
    /** At the top of a record, one of these words together with a date counts as the status. */
    decided: /^(?:accepted|approved|adopted|ratified|rejected)$/,
    /** Words which suggest that a notice applies to only a part of the record. */
    ofPart: containing(`(?:${PART_ADVERB}|${PIECE}|for|except|only|below)`),
    /** A changelog entry with an approval, its date and then a remark: "Accepted on 2024-03-01: …". */
    datedApproval: startingWith('(?:accepted|approved|adopted|ratified) (?:on )?(?:DATE|ASIDE) [—:]'),
    /** Matches raw text that may contain a status in a form that the parser does not support. */
    trace: new RegExp(
      String.raw`\b(?:status|accepted|approved|adopted|proposed|rejected|deprecated|${SUPERSEDED}|draft)\b`,
      'i',
    ),
    /** Matches raw text which says that the record is in force again. */
    reinstated: /(?<!\b(?:not|never|be) )\b(?:reinstated|re-?accepted|(?:accepted|approved|active|in force) again)\b/i,
    /** Matches the "by …" that follows "superseded" or "replaced", in upper or lower case. */
    namedSuccessor: new RegExp(String.raw`(?<=(?:${SUPERSEDED_IN_STATUS}|replaced)) by\b.*`, 'i'),
    /** Matches "superseded" and its misspellings at the start of a text. */
    supersededWord: new RegExp(`^${SUPERSEDED_IN_STATUS}`),
    /**
     * Matches raw text such as "partly superseded". Such a status becomes outdated once the whole record is superseded.
     */
    partlySuperseded: new RegExp(String.raw`\bpart(?:ly|ially) ${SUPERSEDED}|${SUPERSEDED} in part\b`, 'i'),
    /** Matches the raw text of the first header cell of a checklist table. */
    checklist: /^\W*(?:step|stage)\W*$/i,
    /** Matches a sign-off line that is not filled in, such as "Approved by: TBD". */
    unsigned: /^\W*[a-z]+ by[*_]*:[\s*_?–—-]*(?:$|(?:tb[acd]|todo|pending|none|nobody|no one|n\/a|not yet)\b)/i,
    /**
     * Matches text which says that a record is approved, or who approved it. It also matches inside the names of
     * components and attributes, such as `approvedBy`.
     */
    approval:
      /approved|ratified|endorsed|signed[-_ ]?off|(?:accepted|reviewed|signed)[-_ ]?by|(?:approv|sign[-_]?off)[^>]{0,200}=["']\w/i,
    /** Matches the raw text of a checklist cell whose step is not done. */
    openStep: /^\s*(?:no|not yet|pending|tbd)\s*$/i,
  },
  sections: {
    standard: [
      ['status', /^(?:(?:adr|decision|current|document) )?status(?: and history| (?:and )?date)?$/],
      ['context', /^(?:(?:the )?(?:context|background|problem|motivation)(?: |$)|(?:decision|technical) context$)/],
      [
        'decision',
        /^(?:the |proposed |final )?decisions?(?: (?:outcomes?|made|taken|statement|record|summary|and .*))?$/,
      ],
      ['consequences', /^(?:(?:decision|expected) )?(?:consequences|implications)(?: |$)/],
    ] as const,
    /** Other names for sections that serve the purpose of a standard section. */
    standIns: [
      ['context', /^(?:introduction|overview|why|the issue|problems?|requirements)$/],
      ['decision', /^(?:proposal|(?:proposed |chosen )?(?:solution|approach)|recommendation|outcome|conclusion)$/],
      ['consequences', /^(?:(?:positive|negative)(?: consequences|$)|caveats|impacts?|trade ?offs)(?: |$)/],
    ] as const,
    /** Names of sections about the record as a whole, such as its status, links and history. */
    head: new LazyPattern(
      `^${anyOf(`status, metadata, meta, header, document control, links, related, relations, relationships, references,
        see also, more information, ${SUPERSEDES}, ${SUPERSEDED}, ${SUPERSESSION}, replaces, amends, amended by, changelog,
        change log, history, revision history`)}(?: |$)`,
    ),
    /** Names of sections that discuss options, examples or open questions, and so state no decision. */
    options: new LazyPattern(
      `(?:^| )${anyOf(`alternatives?, options?, considered, rejected, discarded, declined, pros and cons, not chosen, against,
        non goals?, out of scope, future, open questions?, revisit, examples?, template, faq, what if, why not,
        ^when, ^if, ^how to`)}(?: |$)`,
    ),
    /** Names of sections about the option that was chosen. */
    chosen: /(?:^| )(?<!not )(?:chosen|selected)(?: |$)/,
    /**
     * Names of sections whose fields belong to the record itself. The empty name is the text before the first section.
     */
    metadata: /^(?:$|status$|(?:meta|metadata|header|document control)\b)/,
    overview: /^(?:summary|overview|details|info|information|about|date|abstract)\b/,
    /** Names of sections whose fields belong to something else, such as a related record or a review. */
    aboutOthers: /^(?:related|links|references|see also)|approv|review|sign/,
    /** A heading that names the record's successor, such as "Superseded by ADR-9". */
    notice: new RegExp(String.raw`^(?:${SUPERSEDED}|replaced) by\b`),
    /** Other headings under which a decision is stated, such as "Decision 2: …" and "Key decisions". */
    decisionPart:
      /^(?:decisions?(?! (?:drivers?|makers?|criteria|factors?|process|date|matrix|owners?))|what (?:s|is|was) (?:proposed|decided))\b|^(?:key|design|architectur(?:e|al)) decisions?$/,
    decidedOption: /^(?:chosen|selected|preferred|recommended)\b/,
    /** Labels of a paragraph that states the decision. */
    decisionLabel: /^(?:decision|decision outcome|chosen option|resolution)$/,
    summary: /^(?:(?:executive )?summary|abstract|what|tl dr|tldr)$/,
    /** Names of subsections of a Decision section that are not part of the decision itself. */
    beside:
      /^(?:(?:positive|negative) )?consequences\b|^pros and cons\b|^(?:(?:rejected|considered|other) )?(?:alternatives|options)(?: (?:considered|rejected))?$/,
    /** Matches a mention of an option by its number or letter, such as "Option 2" or "alternative B". */
    namedOption:
      /\b(?:[Oo]ption|[Aa]lternative|[Aa]pproach|[Ss]olution)(?::? ?#?(\d{1,2}(?:\.\d{1,2})?[a-z]?)\b| ([A-H]\d?|[b-h]|[Oo]ne|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix)\b(?!-)| \(([a-hA-H\d])\))/g,
    optionNumbers: ['one', 'two', 'three', 'four', 'five', 'six'],
    /**
     * Names of sections whose subheadings or list items are the options, even if those do not use the word "option".
     */
    listOfOptions: /\b(?:options?|alternatives?|solutions|approaches|proposals|candidates|choices)\b/,
    /** Words in a notice at the top of a deprecated record that advises the reader what to do instead. */
    advice: /\b(?:deprecat|deprecad|retired|obsolete|withdrawn|no longer|instead|do not use)/i,
    /** Names of sections that give such advice. */
    adviceHeading:
      /^(?:(?:why )?deprecat(?:ed|ion)(?: (?:notice|notes?|advice|reason))?$|(?:what to )?(?:use|do) instead$|replacement$)/,
    /** Names of sections that amend the record they are in. */
    addendum: new RegExp(
      String.raw`^(?:amendments?|addendum|addenda|erratum|errata|correction|(?:updates?|revision)(?= (?:(?:of|from|on|in) )?(?:${MONTH} )?\d|$))\b`,
    ),
    /** Matches the raw text of a first heading that is a section name, and not the record's title. */
    untitled: /^\W*(?:status|context)\W*$|^1\W+context$/i,
  },
  /** Patterns for the labels of fields and the headers of table columns. */
  labels: {
    status: /^(?:(?:adr|decision|current|document) )?status$|^state$/,
    /** Labels and headings that give the status only if nothing else does, and only if their value is just a status. */
    possibleStatus:
      /^(?:state|stage|lifecycle|(?:decision|adr) state|(?:approval|lifecycle|record) status|status (?:of th(?:e|is) \w+|(?:and )?(?:context|summary|scope|metadata)|(?:as of |updated )?\d{4}(?: \d+){0,2}))$/,
    known: new RegExp(
      anyOf(`(?:adr |decision |current )?status, state, date, deciders?, decision[ -]makers?, authors?,
        owners?, reviewers?, approvers?, consulted, informed, category, tags, title, related(?: to| adrs?)?, relates to,
        amends, amended[ -]by, extends, refines, see also, issues?, tickets?, technical story, last updated, updated, created,
        ${SUPERSEDE_STEM}e[sd]?(?:[ _-]by)?, replaces, replaced[ _-]by, obsoletes`),
    ),
    /** Labels of a field in which a retired record names its successor. */
    successor: new RegExp(
      `^(?:successors?|replacement|(?:new|current|successor|replacement) (?:adr|decision|record)|(?:${SUPERSEDED}|replaced|deprecated|obsoleted|retired|succeeded|reverted|reversed) (?:by|in favou?r of))$`,
    ),
    /** Labels and headings of a note that may name a retired record's successor. */
    pointer: new RegExp(
      String.raw`^(?:see|note|update|reason|warning|important|why)(?: \d+)*$|${SUPERSEDED}|${SUPERSESSION}|deprecat(?:ed|ion)`,
    ),
    /** Labels of a field that names the older record which this one replaces. */
    predecessor: new RegExp(`^(?:${SUPERSEDES}|replaces)$`),
    /** Labels that name the older record without using "supersedes" or "replaces". */
    succeeds: /^(?:deprecates|successor (?:to|of))$/,
    parent:
      /^(?:parent(?: adr| record| decision)?|(?:part|appendix|companion|supplement) (?:of|to)|belongs to|supplements)$/,
    about: /^(?:tags|keywords|description|summary|category|area)$/,
    ownId: /^(?:id|number|adr(?: id| number| no)?|decision (?:id|number))$/,
    /** Labels that only a whole record has, and never one of its sections or options. */
    ofRecord: new RegExp(`^(?:deciders?|decision makers?|authors?|${SUPERSEDES}|${SUPERSEDED} by|decision date)$`),
    /** Labels that start with a status word but do not give the status, such as "Approved by". */
    ofEvent: / (?:by|on|at|date)$|^(?:updated|revised|review|discussion|rfc)$/,
    /** Labels that need no colon when they are bold. */
    colonless: /status|date|category/,
    /** Labels that need neither a colon nor bold, as in "Status - Accepted". */
    bare: /status/,
    /** Matches a raw two-word label whose second word is also a label, such as "Review status". */
    compound: /^\p{Lu}\p{L}* (?:status|date)$/iu,
    relation: new RegExp(SUPERSEDE_STEM),
    /** Words which show that the text before a colon is a sentence, and not a label. */
    inSentence: /(?:^| )(?:this|we|it|is|are|was|adr \d+)(?: |$)/,
    qualifier: startingWith(`(?:${PART_ADVERB}|${NARROWING}|${PIECE}|but|if|once|when)`),
    /** Labels that make a table row or column a field. */
    inTable: new RegExp(
      String.raw`^(?:(?:(?:adr |decision |current )?status|state|date|category|title|authors?|deciders?)$|(?:partially |partly )?(?:${SUPERSEDE_STEM}e[sd]?|replace[sd]|obsoletes|amend(?:s|ed))\b)`,
    ),
    inHtmlTable: new RegExp(`status|date|${SUPERSEDE_STEM}e[sd](?: by)?`),
    /** Headers of a column of people or things. Each row then describes one of them, and not the record. */
    subjectColumn:
      /^(?:reviewers?|approvers?|name|role|team|person|stakeholders?|component|item|task|phase|step|option|old|new)$/,
    detailColumn: /^(?:extent|scope|owners?|version)$/,
    /** Headers of an index table's first column which show that every row is a record. */
    decisionColumn: /^(?:adrs?|record|decision|title)(?: |$)/,
    /**
     * Headers of index columns whose status words describe the implementation or a former status, and not the current
     * one.
     */
    otherStatusColumn: /\b(?:impl\w*|progress|rollout|delivery|built|previous\w*|former\w*|old|was|before|from)\b/,
    recordColumn: /^(?:adr|id|record|decision|old|new|no|number|)(?: |$)/,
    relationColumn: ANY_VERB,
  },
  dates: {
    months: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
    /** Labels of the record's own date. */
    ofRecord: new RegExp(`^(?:date|${DECISION_DAY})$`),
    /** Labels of the creation date, which is used if no label matches `ofRecord`. */
    ofCreation:
      /^(?:(?:created|proposed|drafted|written|published)(?: on| at| date)?|(?:creation|proposal|start) date|date (?:created|proposed))$/,
    /** Words which show that a history entry is about a later event, so its date is not the record's own. */
    ofLaterEvent: new RegExp(
      String.raw`adr\W?\d|${SUPERSEDE_STEM}|replac|deprecat|amend|updat|revis|review|retir|withdr`,
      'i',
    ),
    history: /^(?:change ?log|(?:revision |status )?history)$/,
    none: /tbd|tbc|n\/a|none|pending|unknown|null|yyyy|date/,
  },
  /** Patterns for a template's prompts that were left in a record. */
  placeholders: {
    /** Matches the raw text of a passage that is only a prompt. */
    passages: new LazyPattern(
      `^(?:${[
        String.raw`\[(?:short title|option \d|(?:decision )?driver \d|describe |list everyone|e\.g\.|insert |title\b)[^\]]*\]$`,
        String.raw`(?:todo|tbd|fixme)\b[.:]?(?:\s+(?:describe|write|fill|explain|state|list)\b.*)?$`,
        String.raw`lorem ipsum|the issue motivating this decision\b|what is the (?:issue|change) that we['’]re|what becomes easier or more difficult`,
      ].join('|')})`,
      'is',
    ),
    /** Matches a Decision section whose whole text says that nothing is decided yet. */
    undecided:
      /^(?:tb[acd]|todo|wip|pending|undecided|open|none yet|to be (?:decided|determined|defined|confirmed|done|written)|not (?:yet )?(?:decided|made)|no decision(?: has been made| yet)*)?(?: yet)?$/,
    /** Matches the raw start of a decision that is still to be written, such as "TBD: …". */
    stillToCome: /^\W*(?:(?:tb[cd]|todo)\W*?(?:[:(]|\s[-–—]\s)|chosen option\W+(?:title of option|option 1\]))/i,
    /** Labels that may come before such a start. */
    chosen: /^(?:chosen option|decision)$/,
    /** Matches a placeholder in a title or date, such as "YYYY-MM-DD". */
    inField: /\b(?:yyyy|aaaa|jjjj)-mm-(?:dd|jj|tt)\b|^(?:adr[- ]?)?(?:nnn+|xxx+)\b/i,
    /** Matches a prompt in braces that is left as a field's value. */
    inBraces: /^\{\s*(?:list|person|short|describe|title|name of)\b/i,
  },
  /** Pattern sources for raw text which says that accepted records are never edited. `../frozen.ts` combines them. */
  frozen: {
    anywhere: String.raw`\b(?:adrs?(?![a-z]|\W{0,2}\d)|decision records?\b)`,
    onIndex: String.raw`\b(?:records?|decisions?|accepted)\b`,
    neverEdited: String.raw`\b(?:(?:is|are|as)\W{1,4}(?:an? )?immutable|(?:not|never)\W{1,4}(?:be )?(?:edited|modified|rewritten))`,
  },
  code: CODE_WORDS,
  /** Matches the raw value of a field that has no real value, such as "None" or "N/A". */
  noValue: /^(?:(?:none|n\/a|na|nothing|no|not)(?: yet)?|null|nil|false|tbd)\.?$/i,
  titles: {
    /**
     * Matches a generic phrase in a raw title, such as "Architecture Decision Record", which is not part of the topic.
     */
    kind: /\barchitect(?:ure|ural) decision(?: record)?\b/i,
    filler:
      `a an the and or of for to in on at by with from into as via per under over is are be do does we our us it its this that
      how what which should can could would will when where why who shall must use using used adr adrs`.split(/\s+/),
    questionWords: ['how', 'what', 'which', 'should', 'can'],
  },
  writes: {
    labels: {
      status: 'status',
      category: 'category',
      supersedes: 'supersedes',
      'supersedes in part': 'supersedes in part',
      'superseded by': 'superseded by',
      'superseded in part by': 'superseded in part by',
      amends: 'amends',
      'amended by': 'amended by',
    },
    colon: ': ',
    joint: ' ',
    successor: ' by {}',
    inPart: 'in part',
    pause: '; ',
    previously: 'previously ',
    index: {
      title: 'Architecture decision records',
      groups: ['In force', 'Proposed or undecided', 'Retired'],
      columns: ['Record', 'Title', 'Status'],
      uncertain: 'uncertain',
    },
  } satisfies LexiconWording,
};
