import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';

// The English words around an id that show whether it is cited, and whose record it is.

const RELATES = anyOf(String.raw`super[sc]ed\w+, replac\w+, amend\w*, extend\w*, refin\w+, obsolete[sd]`);
const POINTS = anyOf(String.raw`see, see also, per, cf\.?, follow(?:s|ing), implements, requires?, ${RELATES}`);

/** The words up to an id that they cite, even if it is in quotes or lacks its "ADR". */
export const CITES_NEXT = new LazyPattern(
  String.raw`\b(?:${POINTS}(?: by)?|(?:decided|described|required) (?:in|by)|(?:builds|depends) on|adr|decision|record)[:\s]+\W{0,3}$`,
  'i',
);

/** The words up to an id that may only show what one looks like. */
export const GIVES_EXAMPLE = /\b(?:like|such as|e\.g\.,?|for example,?) (?:\S+ or )?\W{0,2}$/i;

/** The label of a field that lists other records, and a value of it that holds only their numbers. */
export const RELATION_LABEL = new LazyPattern(`^(?:status|${RELATES}|relate[sd]|depends|see also)`);
export const ONLY_NUMBERS = new LazyPattern(String.raw`^\s*(?:${RELATES}(?: by)?)?[\s\d,[\]"']+$`, 'i');

/** What joins one more id to a list of them. */
export const LIST_GOES_ON = /^(?:(?![.;)] |our).){0,20}$|^(?: \([^()]{1,40}\)| for [\w-]+)?(?:,|,? and|,? or)\s+$/;

const NO_NAME = anyOf(
  'the, this, our, own, a, an, of, to, for, and, same, current, present, whole, entire, that, git, adrs?, decisions?',
);
const NAME = String.raw`(?:(?:the|a|an|our|their)\s+)?((?:(?!${NO_NAME}\s)[^\s,;:()]+\s+){1,3})`;
const HOME = anyOf('repo, repository, project, monorepo, codebase');
const REST_OF_LIST = String.raw`\x60?(?:(?:,|,?\s+and|/)\s*(?:adr\W?)?\d{1,7}){0,9}(?:\s\([^()]{1,200}\))?`;
const NO_COMPOUND = String.raw`(?!\s+(?:pattern|layer|class|structure|layout|root)|[\w-])`;

/** "ADR-5 of the billing repository", and "upstream ADR-5". One group holds the name. */
export const OWNER_BEHIND = new LazyPattern(
  String.raw`^${REST_OF_LIST},?\s+(?:(?:of|in|from)\s+${NAME}${HOME}|of\s+${NAME}(?:service|team|log|platform|product)|\((?:(?:of|in|from)\s+${NAME}${HOME}|([\w./-]+) repo)(?=\)))${NO_COMPOUND}`,
  'i',
);
/** How every match of `OWNER_BEHIND` begins. It is far quicker to compile. */
export const MAY_OPEN_WITH_OWNER = new LazyPattern(
  String.raw`^${REST_OF_LIST},?\s+(?:\(?(?:of|in|from)\s|\(\S+ repo)`,
  'i',
);
export const OWNER_IN_FRONT = new LazyPattern(String.raw`\b(?:(upstream|their)|${NAME}${HOME}['’]s)\s+$`, 'i');

/** Words that stand before an id, with a capital or a colon, and name no repository. */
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

/** "Long-term" is English, while "acme-billing" may be a repository. */
export const ENGLISH_COMPOUND = new LazyPattern(`^${OPENS_COMPOUND}-|-${ENDS_COMPOUND}$`);

/** What follows the id in "ADR-6-era", where a file's name would go on in the same way. */
export const QUALIFIES_ID = new LazyPattern(`^-${ENDS_COMPOUND}(?![\\w-]|\\.\\w)`);

/** What a number counts, when it is no record's. */
export const COUNTED = String.raw` (?:weeks?|days?|months?|years?|hours?|minutes?|times)\b`;

/** Words that often stand in front of an id, and cannot be the name of an external log. */
export const NO_LOG_NAME = new LazyPattern(
  `^${anyOf(`a, an, adrs?, and, as, at, by, for, from, in, is, of, on, or, our, per, see, that, the, this, to, under, with`)}$`,
  'i',
);

/** These may be such a name, but as often say what kind of thing the id is: "decision ADR-4". */
export const NAMES_A_KIND = /^(?:decisions?|records?)$/i;

/** "ADR-4 (org)", "ADR-4 of org." and "ADR-4 in the org log". */
export const LOG_BEHIND =
  /^[*`]*\s(?:\(([\w-]+)\)|(?:in|of|from) (?:the )?([\w-]+)(?: (?:log|repo|repository)\b|[.,;)]| *(?:\r?\n|$)))/i;
