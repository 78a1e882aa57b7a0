import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import type { Wording } from '../lexicon.js';
import type { Status } from '../status.js';
import { ANY_VERB } from './claims/verbs.js';
import { containing, NARROWING, PART_ADVERB, PIECE, startingWith } from './claims/vocabulary.js';
import { CODE_WORDS } from './code-words.js';
import { DECISION_DAY, MONTH } from './date-words.js';

/**
 * What the rules know of English. Patterns match lower-case words joined by single spaces, unless they say otherwise.
 * Sections and labels are known to the rest of the code by their standard, English names.
 */
export const english = {
  /** Comma-separated phrases. */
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
    superseded: 'superseded, superceded, superseeded, superceeded, supersceded, superseed, replaced, obsoleted by',
    // Understood, yet none of the five: the record is neither settled nor retired.
    other: `on hold, in progress, deferred, postponed, paused, experimental, tbd, incomplete,
    partially accepted, partly accepted, trial, provisional, legacy`,
  } satisfies Record<Exclude<Status, 'none'>, string>,
  /**
   * These describe pages and work as often as decisions. So they are a status only as its first words, with nothing but a
   * remark behind them, and give way to any other. Those for "superseded" need their record.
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
  /** Frequent words that the other languages lack. */
  common:
    `the this that is are was be been have of and to with for which not it we its but only if when may would should
    could`.split(/\s+/),
  statusText: {
    /** In a template's advice on choosing a status. */
    guidance: /\b(?:may be|one of|such as|what is the status)\b/,
    /** A first word that gives no status, known or unknown. */
    none: /^(?:super[sc]ee?des|amends|extends|see|n\/a|none|status|[.—|])$/,
    /** Words that any reader takes for a status, though they do not say whether the record is in force. */
    ordinary: startingWith(
      anyOf(`parked, shelved, moot, blocked, stalled, suspended, tabled, frozen, delayed, dormant, inactive, planned, ongoing, waiting,
        not (?:yet )?(?:implemented|started), (?:in|under) (?:writing|development|investigation|trial|test), exploratory, recommended, new, informational, informative,
        reference, pilot, prototype, temporary, interim, tentative, closed, resolved, merged, published`),
    ),
    /** With its day, such a word at the top of a record is its status. */
    decided: /^(?:accepted|approved|adopted|ratified|rejected)$/,
    /** In a notice, these may limit it to a part of the record. */
    ofPart: containing(`(?:${PART_ADVERB}|${PIECE}|for|except|only|below)`),
    /** An entry of a change log that has its day, and then a remark. */
    datedApproval: startingWith('(?:accepted|approved|adopted|ratified) (?:on )?(?:DATE|ASIDE) [—:]'),
    /** As written: where a status may be, in a form that is not read. */
    trace: /\b(?:status|accepted|approved|adopted|proposed|rejected|deprecated|super[sc]ee?ded|draft)\b/i,
    /** As written: the record is in force again. */
    reinstated: /(?<!\b(?:not|never|be) )\b(?:reinstated|re-?accepted|(?:accepted|approved|active|in force) again)\b/i,
    /** In any case: what follows "superseded", and the spellings of that word. */
    namedSuccessor: /(?<=(?:super[sc]+ee?ded|replaced)) by\b.*/i,
    supersededWord: /^super[sc]+ee?ded/,
    /** As written: this becomes the past once the whole record is superseded. */
    partlySuperseded: /\bpart(?:ly|ially) super[sc]ee?ded|super[sc]ee?ded in part\b/i,
    /** Table cells as written: the header of a checklist, and a step that is not done. */
    checklist: /^\W*(?:step|stage)\W*$/i,
    unsigned: /^\W*[a-z]+ by[*_]*:[\s*_?–—-]*(?:$|(?:tb[acd]|todo|pending|none|nobody|no one|n\/a|not yet)\b)/i,
    /** Says that a record is approved, or names who approved it. It also finds the words in a component's names. */
    approval:
      /approved|ratified|endorsed|signed[-_ ]?off|(?:accepted|reviewed|signed)[-_ ]?by|(?:approv|sign[-_]?off)[^>]{0,200}=["']\w/i,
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
    /** Other names under which a record does the job of a standard section. */
    standIns: [
      ['context', /^(?:introduction|overview|why|the issue|problems?|requirements)$/],
      ['decision', /^(?:proposal|(?:proposed |chosen )?(?:solution|approach)|recommendation|outcome|conclusion)$/],
      ['consequences', /^(?:(?:positive|negative)(?: consequences|$)|caveats|impacts?|trade ?offs)(?: |$)/],
    ] as const,
    /** Those that speak of the record as a whole, that weigh options, and that name the option chosen. */
    head: new LazyPattern(
      `^${anyOf(`status, metadata, meta, header, document control, links, related, relations, relationships, references,
        see also, more information, supersedes, superseded, supercedes, superceded, supersession, replaces, amends, amended by, changelog,
        change log, history, revision history`)}(?: |$)`,
    ),
    options: new LazyPattern(
      `(?:^| )${anyOf(`alternatives?, options?, considered, rejected, discarded, declined, pros and cons, not chosen, against,
        non goals?, out of scope, future, open questions?, revisit, examples?, template, faq, what if, why not,
        ^when, ^if, ^how to`)}(?: |$)`,
    ),
    chosen: /(?:^| )(?<!not )(?:chosen|selected)(?: |$)/,
    /** Where a field is the record's own, and where it is that of something else. */
    metadata: /^(?:$|status$|(?:meta|metadata|header|document control)\b)/,
    overview: /^(?:summary|overview|details|info|information|about|date|abstract)\b/,
    aboutOthers: /^(?:related|links|references|see also)|approv|review|sign/,
    /** A heading that says what replaced the record. */
    notice: /^(?:super[sc]ee?ded|replaced) by\b/,
    /** Where else a decision is stated: headings such as "Decision 2: …" and "Chosen option", a paragraph's label, and a summary. */
    decisionPart:
      /^(?:decisions?(?! (?:drivers?|makers?|criteria|factors?|process|date|matrix|owners?))|what (?:s|is|was) (?:proposed|decided))\b|^(?:key|design|architectur(?:e|al)) decisions?$/,
    decidedOption: /^(?:chosen|selected|preferred|recommended)\b/,
    decisionLabel: /^(?:decision|decision outcome|chosen option|resolution)$/,
    summary: /^(?:(?:executive )?summary|abstract|what|tl dr|tldr)$/,
    /** What is nested in a decision, and is not what was decided. */
    beside:
      /^(?:(?:positive|negative) )?consequences\b|^pros and cons\b|^(?:(?:rejected|considered|other) )?(?:alternatives|options)(?: (?:considered|rejected))?$/,
    /** An option by its number or letter. */
    namedOption:
      /\b(?:[Oo]ption|[Aa]lternative|[Aa]pproach|[Ss]olution)(?::? ?#?(\d{1,2}(?:\.\d{1,2})?[a-z]?)\b| ([A-H]\d?|[b-h]|[Oo]ne|[Tt]wo|[Tt]hree|[Ff]our|[Ff]ive|[Ss]ix)\b(?!-)| \(([a-hA-H\d])\))/g,
    optionNumbers: ['one', 'two', 'three', 'four', 'five', 'six'],
    /** A section whose headings or items are the options, with or without that word. */
    listOfOptions: /\b(?:options?|alternatives?|solutions|approaches|proposals|candidates|choices)\b/,
    /** In a notice at the top of a deprecated record, and as the heading of a section that does the same job. */
    advice: /\b(?:deprecat|deprecad|retired|obsolete|withdrawn|no longer|instead|do not use)/i,
    adviceHeading:
      /^(?:(?:why )?deprecat(?:ed|ion)(?: (?:notice|notes?|advice|reason))?$|(?:what to )?(?:use|do) instead$|replacement$)/,
    /** A section that amends its own record. */
    addendum: new RegExp(
      String.raw`^(?:amendments?|addendum|addenda|erratum|errata|correction|(?:updates?|revision)(?= (?:(?:of|from|on|in) )?(?:${MONTH} )?\d|$))\b`,
    ),
    /** A first heading, as written, that is no title. */
    untitled: /^\W*(?:status|context)\W*$|^1\W+context$/i,
  },
  /** Only a whole record has the fields `ofRecord`. Those `ofEvent` open with a status word, and give no status. */
  labels: {
    status: /^(?:(?:adr|decision|current|document) )?status$|^state$/,
    /** A label or a heading that gives the status only where no other does, and if it holds a bare one. */
    possibleStatus:
      /^(?:state|stage|lifecycle|(?:decision|adr) state|(?:approval|lifecycle|record) status|status (?:of th(?:e|is) \w+|(?:and )?(?:context|summary|scope|metadata)|(?:as of |updated )?\d{4}(?: \d+){0,2}))$/,
    known: new RegExp(
      anyOf(`(?:adr |decision |current )?status, state, date, deciders?, decision[ -]makers?, authors?,
        owners?, reviewers?, approvers?, consulted, informed, category, tags, title, related(?: to| adrs?)?, relates to,
        amends, amended[ -]by, extends, refines, see also, issues?, tickets?, technical story, last updated, updated, created,
        super[sc]ee?de[sd]?(?:[ _-]by)?, replaces, replaced[ _-]by, obsoletes`),
    ),
    /** In a retired record, a `successor` names what took its place, and a `pointer` may. A `predecessor` names the older record. */
    successor:
      /^(?:successors?|replacement|(?:new|current|successor|replacement) (?:adr|decision|record)|(?:super[sc]ee?ded|replaced|deprecated|obsoleted|retired|succeeded|reverted|reversed) (?:by|in favou?r of))$/,
    pointer: /^(?:see|note|update|reason|warning|important|why)(?: \d+)*$|super[sc]e(?:ded|ssion)|deprecat(?:ed|ion)/,
    predecessor: /^(?:super[sc]ee?des|replaces)$/,
    /** These name the older record with no verb of supersession. */
    succeeds: /^(?:deprecates|successor (?:to|of))$/,
    parent:
      /^(?:parent(?: adr| record| decision)?|(?:part|appendix|companion|supplement) (?:of|to)|belongs to|supplements)$/,
    about: /^(?:tags|keywords|description|summary|category|area)$/,
    ownId: /^(?:id|number|adr(?: id| number| no)?|decision (?:id|number))$/,
    ofRecord: /^(?:deciders?|decision makers?|authors?|supersedes|superseded by|decision date)$/,
    ofEvent: / (?:by|on|at|date)$|^(?:updated|revised|review|discussion|rfc)$/,
    colonless: /status|date|category/,
    bare: /status/,
    compound: /^\p{Lu}\p{L}* (?:status|date)$/iu,
    relation: /super[sc]ee?d/,
    inSentence: /(?:^| )(?:this|we|it|is|are|was|adr \d+)(?: |$)/,
    qualifier: startingWith(`(?:${PART_ADVERB}|${NARROWING}|${PIECE}|but|if|once|when)`),
    inTable:
      /^(?:(?:(?:adr |decision |current )?status|state|date|category|title|authors?|deciders?)$|(?:partially |partly )?(?:super[sc]ee?de[sd]?|replace[sd]|obsoletes|amend(?:s|ed))\b)/,
    inHtmlTable: /status|date|super[sc]ee?de[sd](?: by)?/,
    subjectColumn:
      /^(?:reviewers?|approvers?|name|role|team|person|stakeholders?|component|item|task|phase|step|option|old|new)$/,
    detailColumn: /^(?:extent|scope|owners?|version)$/,
    /** In an index: a first column that holds nothing but decisions. */
    decisionColumn: /^(?:adrs?|record|decision|title)(?: |$)/,
    /** In an index: a column whose status words are about the work, or about what the record once was. */
    otherStatusColumn: /\b(?:impl\w*|progress|rollout|delivery|built|previous\w*|former\w*|old|was|before|from)\b/,
    recordColumn: /^(?:adr|id|record|decision|old|new|no|number|)(?: |$)/,
    relationColumn: ANY_VERB,
  },
  /** The labels `ofRecord` name the record's own date, and failing them those `ofCreation`. In a `history`, an entry `ofLaterEvent` does not give it. */
  dates: {
    months: ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'],
    ofRecord: new RegExp(`^(?:date|${DECISION_DAY})$`),
    ofCreation:
      /^(?:(?:created|proposed|drafted|written|published)(?: on| at| date)?|(?:creation|proposal|start) date|date (?:created|proposed))$/,
    ofLaterEvent: /adr\W?\d|super[sc]ee?d|replac|deprecat|amend|updat|revis|review|retir|withdr/i,
    history: /^(?:change ?log|(?:revision |status )?history)$/,
    none: /tbd|tbc|n\/a|none|pending|unknown|null|yyyy|date/,
  },
  /**
   * Templates' prompts as written: whole passages, values of a title or date, and those that a field keeps in braces.
   * A Decision that is not made is wholly `undecided`, or opens as `stillToCome`, perhaps behind a label such as `chosen`.
   */
  placeholders: {
    passages: new LazyPattern(
      `^(?:${[
        String.raw`\[(?:short title|option \d|(?:decision )?driver \d|describe |list everyone|e\.g\.|insert |title\b)[^\]]*\]$`,
        String.raw`(?:todo|tbd|fixme)\b[.:]?(?:\s+(?:describe|write|fill|explain|state|list)\b.*)?$`,
        String.raw`lorem ipsum|the issue motivating this decision\b|what is the (?:issue|change) that we['’]re|what becomes easier or more difficult`,
      ].join('|')})`,
      'is',
    ),
    undecided:
      /^(?:tb[acd]|todo|wip|pending|undecided|open|none yet|to be (?:decided|determined|defined|confirmed|done|written)|not (?:yet )?(?:decided|made)|no decision(?: has been made| yet)*)?(?: yet)?$/,
    stillToCome: /^\W*(?:(?:tb[cd]|todo)\W*?(?:[:(]|\s[-–—]\s)|chosen option\W+(?:title of option|option 1\]))/i,
    chosen: /^(?:chosen option|decision)$/,
    inField: /\b(?:yyyy|aaaa|jjjj)-mm-(?:dd|jj|tt)\b|^(?:adr[- ]?)?(?:nnn+|xxx+)\b/i,
    inBraces: /^\{\s*(?:list|person|short|describe|title|name of)\b/i,
  },
  /** Parts of a pattern, as written, for a sentence which says that accepted records are not edited. */
  frozen: {
    anywhere: String.raw`\b(?:adrs?(?![a-z]|\W{0,2}\d)|decision records?\b)`,
    onIndex: String.raw`\b(?:records?|decisions?|accepted)\b`,
    neverEdited: String.raw`\b(?:(?:is|are|as)\W{1,4}(?:an? )?immutable|(?:not|never)\W{1,4}(?:be )?(?:edited|modified|rewritten))`,
  },
  code: CODE_WORDS,
  /** A field's value as written, when it has none. */
  noValue: /^(?:(?:none|n\/a|na|nothing|no|not)(?: yet)?|null|nil|false|tbd)\.?$/i,
  /** `kind` is what a title, as written, calls its record. */
  titles: {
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
  } satisfies Wording,
};
