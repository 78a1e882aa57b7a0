import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { SUPERSEDE_STEM } from './supersede.js';

// The English words around an id that show whether it is a citation, and which repository it belongs to.

const RELATES = anyOf(String.raw`${SUPERSEDE_STEM}\w+, replac\w+, amend\w*, extend\w*, refin\w+, obsolete[sd]`);
const POINTS = anyOf(String.raw`see, see also, per, cf\.?, follow(?:s|ing), implements, requires?, ${RELATES}`);

/**
 * Words before an id, such as "see" or "per", that make it a citation even if it is in quotes or has no "ADR" prefix.
 */
export const CITES_NEXT = new LazyPattern(
  String.raw`\b(?:${POINTS}(?: by)?|(?:decided|described|required) (?:in|by)|(?:builds|depends) on|adr|decision|record)[:\s]+\W{0,3}$`,
  'i',
);

/** Words before an id, such as "e.g.", which suggest that it is only an example. */
export const GIVES_EXAMPLE = /\b(?:like|such as|e\.g\.,?|for example,?) (?:\S+ or )?\W{0,2}$/i;

/** Matches the label of a field that lists other records. */
export const RELATION_LABEL = new LazyPattern(`^(?:status|${RELATES}|relate[sd]|depends|see also)`);
/** Matches a value of such a field that contains only record numbers. */
export const ONLY_NUMBERS = new LazyPattern(String.raw`^\s*(?:${RELATES}(?: by)?)?[\s\d,[\]"']+$`, 'i');

/** Matches the text between two ids if they belong to the same list. */
export const CONTINUES_ID_LIST = /^(?:(?![.;)] |our).){0,20}$|^(?: \([^()]{1,40}\)| for [\w-]+)?(?:,|,? and|,? or)\s+$/;

const NO_NAME = anyOf(
  'the, this, our, own, a, an, of, to, for, and, same, current, present, whole, entire, that, git, adrs?, decisions?',
);
const NAME = String.raw`(?:(?:the|a|an|our|their)\s+)?((?:(?!${NO_NAME}\s)[^\s,;:()]+\s+){1,3})`;
const REPOSITORY_NOUN = anyOf('repo, repository, project, monorepo, codebase');
const REST_OF_LIST = String.raw`\x60?(?:(?:,|,?\s+and|/)\s*(?:adr\W?)?\d{1,7}){0,9}(?:\s\([^()]{1,200}\))?`;
const NO_COMPOUND = String.raw`(?!\s+(?:pattern|layer|class|structure|layout|root)|[\w-])`;

/**
 * Matches a repository named after an id, as in "ADR-5 of the billing repository". One of the groups captures the name.
 */
export const OWNER_BEHIND = new LazyPattern(
  String.raw`^${REST_OF_LIST},?\s+(?:(?:of|in|from)\s+${NAME}${REPOSITORY_NOUN}|of\s+${NAME}(?:service|team|log|platform|product)|\((?:(?:of|in|from)\s+${NAME}${REPOSITORY_NOUN}|([\w./-]+) repo)(?=\)))${NO_COMPOUND}`,
  'i',
);
/** A cheap first test: it matches the start of everything that `OWNER_BEHIND` matches, and compiles much faster. */
export const MAY_OPEN_WITH_OWNER = new LazyPattern(
  String.raw`^${REST_OF_LIST},?\s+(?:\(?(?:of|in|from)\s|\(\S+ repo)`,
  'i',
);
/** Matches a repository named before an id, as in "upstream ADR-5". One of the groups captures the name. */
export const OWNER_IN_FRONT = new LazyPattern(
  String.raw`\b(?:(upstream|their)|${NAME}${REPOSITORY_NOUN}['’]s)\s+$`,
  'i',
);

/** Words that may come before an id, capitalised or with a colon, but are not a repository's name. */
export const NO_OWNER = new LazyPattern(
  `^${anyOf(`a, and, by, in, of, on, or, our, the, this, to, accepted, proposed, draft, status, note, todo, fixme, refs?, id, adrs?,
    it, that, there, here, what, own, same, git, repo(?:sitory)?, project, team, decisions?, related, source, xref, link, include, file, path, doc, ${POINTS}`)}$`,
  'i',
);

const OPENS_COMPOUND =
  anyOf(`all, anti, back, built, co, cross, ever, fail, far, first, follow, full, general, half, hand, high, in, long, low,
  much, multi, near, no, non, now, off, often, on, one, opt, out, over, per, post, pre, re, read, real, self, semi, short, single,
  so, still, sub, three, top, two, well, zero`);
const ENDS_COMPOUND =
  anyOf(`[a-z]{3}\\w*ed, aware, bound, compliant, down, driven, era, facing, first, free, in, known, level, like, off, only, out, range,
  running, safe, scale, side, specific, standing, style, term, time, up, wide`);

/**
 * Matches an ordinary hyphenated word such as "long-term", as opposed to a possible repository name such as
 * "acme-billing".
 */
export const ENGLISH_COMPOUND = new LazyPattern(`^${OPENS_COMPOUND}-|-${ENDS_COMPOUND}$`);

/**
 * Matches an English suffix after an id, as in "ADR-6-era", which would otherwise look like the rest of a file name.
 */
export const QUALIFIES_ID = new LazyPattern(`^-${ENDS_COMPOUND}(?![\\w-]|\\.\\w)`);

/** Units of time after a number, which show that it is a quantity and not a record's number. */
export const COUNTED = String.raw` (?:weeks?|days?|months?|years?|hours?|minutes?|times)\b`;

/** Words that often stand in front of an id, and cannot be the name of an external log. */
export const NO_LOG_NAME = new LazyPattern(
  `^${anyOf(`a, an, adrs?, and, as, at, by, for, from, in, is, of, on, or, our, per, see, that, the, this, to, under, with`)}$`,
  'i',
);

/** Words that may be an external log's name, but just as often only describe the id, as in "decision ADR-4". */
export const NAMES_A_KIND = /^(?:decisions?|records?)$/i;

/** Captures a possible log name after an id: "ADR-4 (org)", "ADR-4 of org." and "ADR-4 in the org log". */
export const LOG_BEHIND =
  /^[*`]*\s(?:\(([\w-]+)\)|(?:in|of|from) (?:the )?([\w-]+)(?: (?:log|repo|repository)\b|[.,;)]| *(?:\r?\n|$)))/i;

/** Matches the first word of a link text such as "Superseded by ADR-12". */
export const VERB_IN_LINK = new RegExp(`^(?:${SUPERSEDE_STEM}|replaced$)`);
