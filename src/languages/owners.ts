import { LazyPattern } from '../base/lazy-pattern.js';
import { CONTAINS_ADR_ID } from './en/address-words.js';
import { mayContainVerb } from './en/claims/verbs.js';
import {
  ENGLISH_COMPOUND,
  LOG_BEHIND,
  MAY_OPEN_WITH_OWNER,
  NO_LOG_NAME,
  NO_OWNER,
  OWNER_BEHIND,
  OWNER_IN_FRONT,
} from './en/reference-words.js';
import { nameAtPath } from './record-name.js';
import { pagePath } from './references.js';

/** The repository that the words around a reference name. */
interface Owner {
  name: string;
  /** False if the words may be an ordinary part of the sentence, and not a repository's name. */
  isSure: boolean;
}

// These cheap tests run first, to avoid patterns that are slow to compile, or slow to run because they are anchored at
// the end of the text.
const MAY_OPEN_WITH_NAME = /^\s(?:(?:\(|\S+\s)\s?\S*\/|(?:\S+\s){1,2}\S*(?:repo|dépôt))/i;
const MAY_END_IN_NAME = /repo|dépôt|['’].\s?$|リポジトリ|仓库|저장소/i;
const MAY_END_IN_OWNER = /(?:[:/#]|['’]s\s+|(?:upstream|their)\s+)$/i;

/** Matches a name that is joined to the front of an id, as in `harbour:ADR-4` and `acme/harbour#ADR-4`. */
const QUALIFIER = /(?<![\w./-])([a-z][\w.-]*(?:\/[\w.-]+)?)[:#]$/i;

/**
 * Matches what looks like a repository's name before an id: `acme/harbour ADR-4`, `harbour/ADR-4`, `harbour#12, ADR-4`,
 * `acme-harbour ADR-4` and "as in Acme SDK ADR-4".
 */
const LIKE_A_NAME = new LazyPattern(
  String.raw`(?<![\w./-])(?:([\w-]+/[\w.-]*\w)[\x60*]*\s|([a-z][\w-]*[a-z])(?:/|#\d+[,/ ]+)|([a-z][a-z\d]*(?:-[a-z\d]+)+)[\x60*]*\s|\p{Ll}+ ((?:\p{Lu}[\p{L}\d]* ){1,3}))$`,
  'u',
);

const REPOSITORY = String.raw`(?:repos?(?:itory|itorys|itorio|itório)?|dépôt)(?!\p{L})`;
const SMALL_WORDS = String.raw`\s(?:\p{L}{1,4}\s){1,2}`;

/**
 * Matches a repository's name after an id: "ADR-4 in acme/harbour", "ADR-4 (acme/harbour)", "ADR-4 du dépôt harbour",
 * or a link to a repository's root.
 */
const NAME_BEHIND = new LazyPattern(
  String.raw`^(?:(?:\s\(|\s(?:in|of|from)\s)(?:\W?([\w-]+/[\w-]+)|[^()\s]{0,40}\(?https://[\w.]+/([\w-]+/[\w-]+))(?![\w/-]|\.\w)|${SMALL_WORDS}(?:${REPOSITORY}\s\W?([\w/-]+)|([\w-]+)-${REPOSITORY}))`,
  'iu',
);

/**
 * Matches a repository's name before an id: "In the harbour repository, ADR-4", "harbour's ADR-4" and
 * "harbour リポジトリの ADR-4".
 */
const NAME_IN_FRONT = new LazyPattern(
  String.raw`(?<![\w-])(?:(?:in|from) (?:the |our )?\W?([\w/-]+)\W? ${REPOSITORY}[^.;]{0,30}|([\w-]+)(?:['’]s|\s?(?:リポジトリ|仓库|저장소)\p{L}{0,2})\s?)$`,
  'iu',
);

const ADDRESS_BEHIND = /^[\s:(<`–—-]{1,5}(?:(?:see|at|in) \W?)?([^\s()<>[\]`]*\/[^\s()<>[\]`,;]*[\w/])/;

/**
 * Returns the path or URL that follows an id, if its file name has the id's number. In
 * "ADR-4 (billing/docs/adr/0004-tax.md)" the path shows which record is meant.
 */
export function addressBehind(after: string, number: number | undefined): string | undefined {
  const address = ADDRESS_BEHIND.exec(after)?.[1];
  return address && nameAtPath(pagePath(address)).number === number ? address : undefined;
}

const nameIn = (found: RegExpExecArray | null | false): string | undefined =>
  found ? found.slice(1).join('').trim() : undefined;

/** Finds the repository that is named next to an id or a path. `before` and `after` are the text on each side of it. */
export function ownerOf(before: string, after: string): Owner | undefined {
  const lead = before.slice(-80);
  const mayBeNamed = MAY_END_IN_OWNER.test(lead.slice(-16));
  const stated = nameIn(
    (MAY_OPEN_WITH_OWNER.test(after) && OWNER_BEHIND.exec(after)) || (mayBeNamed && OWNER_IN_FRONT.exec(lead)),
  );
  if (stated) return { name: stated, isSure: true };
  const qualifier = mayBeNamed ? nameIn(QUALIFIER.exec(lead)) : undefined;
  const name =
    qualifier ??
    nameIn(
      (MAY_OPEN_WITH_NAME.test(after) && NAME_BEHIND.exec(after)) ||
        (MAY_END_IN_NAME.test(lead) && NAME_IN_FRONT.exec(lead)) ||
        LIKE_A_NAME.exec(lead),
    );
  const isOrdinaryWord =
    !name ||
    NO_OWNER.test(name.replace(/.* /, '')) ||
    mayContainVerb(name) ||
    ENGLISH_COMPOUND.test(name) ||
    CONTAINS_ADR_ID.test(name);
  return isOrdinaryWord ? undefined : { name, isSure: name === qualifier && name === name.toLowerCase() };
}

const LAST_WORD = /(?<![\w.-])([a-z][\w-]{0,39})(?:[`*]*(?:\s| \| )|([:/#]))[`*]*$/i;

/**
 * Returns the words next to an id that may name an external log, in the format of `RecordReference.logNames`. The
 * caller must check them against the config.
 */
export function logNamesAround(before: string, after: string): string | undefined {
  const [, word = '', mark] = LAST_WORD.exec(before.slice(-46)) ?? [];
  const mayName = word !== '' && !NO_LOG_NAME.test(word) && !mayContainVerb(word);
  const behind = mark && mayName ? undefined : nameIn(LOG_BEHIND.exec(after));
  const names = [mayName ? word + (mark ? ':' : '') : '', behind].filter(Boolean);
  return names.join(' ') || undefined;
}

/** True if a citation could use this word as the name of an external log. */
export function isLogName(name: string): boolean {
  return /^[a-z][\w-]{0,39}$/i.test(name) && !NO_LOG_NAME.test(name) && !mayContainVerb(name);
}
