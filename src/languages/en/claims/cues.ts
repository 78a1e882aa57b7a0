import { SUPERSEDED, SUPERSEDES, SUPERSEDING_WORD, SUPERSESSION } from '../supersede.js';

// The small words that the claim grammar looks for, grouped by role. A pattern matches one token's symbol, except that
// one named `…_SHAPE` matches several symbols joined by spaces.

// Pronouns and determiners
export const PRONOUN = 'it';
export const POSSESSIVE_PRONOUN = 'its';
export const POSSESSIVE = "'s";
export const DEMONSTRATIVE = 'this';
export const AUTHORS = 'we';
export const FIRST_OF_TWO = 'former';
export const OPENS_ABOUT_SELF = /^(?:this|it)$/;
export const RELATIVE_ALONE = /^(?:which|that|itself)$/;
export const ONE_OF_TWO_SHAPE = /^the (?:former|latter)$/;
export const OPENS_WITH_ITS_SHAPE = /^(?:only )?its /;
export const CONTAINS_ITS_SHAPE = /its /;

// Prepositions
export const AGENT_MARKER = 'by';
export const MEANS_MARKER = 'with';
export const PLACE_MARKER = 'in';
export const EXPLICIT_AGENT = /^(?:by|with)$/;
export const PLACES_A_PIECE = /^(?:of|in|from)$/;
export const PIECE_BEFORE_AGENT = /^(?:for|on|in|as|regarding|where)$/;
export const LEADS_TO_TOPIC = /^(?:in|the|per)$/;
export const ENDS_AT_OWNER_SHAPE = / of$/;

// Lists and clauses
export const CONJUNCTION = 'and';
export const ALTERNATIVE = 'or';
export const SUBORDINATOR = 'that';
export const POINTER = 'see';
export const COURTESY = 'please';
export const LIST_JOINT = /^(?:,|and|&|\/)$/;
export const IN_LIST_OF_IDS = /^(?:NUMBER|REF|QUOTE|CODE|,|and|&|\/)$/;
export const IN_LIST_OF_ISSUES = /^(?:ISSUE|,|and|&|\/)$/;
export const OPENS_OBJECT = /^(?:the|ISSUE|parts?|NUMBER)$/;
export const NO_AGENT = /^(?:none|n\/a|nothing|tbd)$/;
export const RELATIVE_CLAUSE_SHAPE = /(?:^| )REF (?:ASIDE )?(?:, )?(?:which|that) /;
export const CONTRAST_SHAPE = /^, (?:but|and|while|though|although|yet) /;
export const SIDE_REMARK_SHAPE = /^in favou?r|^FOOTNOTE/;
export const OPENS_LIST_SHAPE = new RegExp(`(?:[a-z] :|${SUPERSEDES}|amends|by)$`);
export const MARKING_SHAPE = /^(?:mark|marks|we mark|this adr marks)$/;

// How much is superseded, and when
export const RESTRICTION = 'only';
export const ENACTMENT = 'hereby';
export const STILL_TO_COME = /^(?:will|shall|being)$/;
export const PRESENT_TENSE = /^(?:is|are|marks?)$/;
export const LEADS_TO_START = /^(?:from|of|effective|on|in)$/;
export const UNDONE = /^(?:previously|formerly)$/;
export const DESCRIBES_NEXT_SHAPE = /^(?:the|parts?|portions?|sections?|§|in part|partially|partly)\b/;
export const OPENS_PARTLY_SHAPE = /^(?:partially|partly|in part)\b/;

// Statuses
export const OTHER_STATUS_SHAPE = /\b(?:accepted|approved|implemented|proposed)\b/;
export const NO_SUCCESSOR_SHAPE = /^by(?: :)?(?: (?:none|n\/a|—|tbd|nothing))?(?: \.)?$/;
export const STRONG_CHOICE_SHAPE = /[|]|or/;

// These patterns do not match tokens. They match a passage's text (`…_TEXT`), a label or a section name.
export const VERB_ALONE_TEXT = new RegExp(String.raw`^\W*${SUPERSEDED}\W*$`, 'i');
export const POINTS_ON_TEXT = /^\W*(?:see|by)\b/i;
export const EXPLAINING_LABEL = /\b(?:why|when|if)\b(?! accepted)/;
export const EXTENT_LABEL = new RegExp(
  String.raw`\b(?:scope|extent) of super|^extent$|^${SUPERSESSION} (?:scope|type)$`,
);
export const SCOPE_LABEL = /^scope$/;
export const DOUBTFUL_LABEL = new RegExp(
  String.raw`^title$|^related (?:to )?super|^${SUPERSEDING_WORD}\b|^${SUPERSEDES}(?: or)? super`,
);
export const PAST_OR_PLANS_SECTION = /history|change ?log|next steps|follow ups?|to ?do/;
export const LEADS_ELSEWHERE_TEXT = /\b(?:on|to|with|also|see|extends?|refines?):\s*$/i;
