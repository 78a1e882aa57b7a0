// English words in the names of files, repositories and external logs.

/** Matches the slug of a numbered file that is a template and not a record, as in `0000-template.md`. */
export const TEMPLATE_FILE_SLUG = /^(?:adr-)?template$/i;

/** Matches a repository name that suggests a decision log, such as `team-adrs` or `architecture`. */
export const DECISION_REPOSITORY_NAME = /(?:^|[-_.])(?:adrs?|decisions?|architecture|rfcs)(?:$|[-_.])/i;

/**
 * Matches the paths of pages that may keep decisions as sections: those at most one folder deep, or with a name such as
 * "decisions". Reading every page would slow each check.
 */
export const MAY_KEEP_DECISIONS = /^[^/]*(?:\/[^/]*)?$|(?:decision|adr|architect|design)[^/]*$/i;

/**
 * Builds a pattern for a log's name after an id, as in " (org)" or " in the org log". `names` are escaped and joined
 * with `|`. Group 1 is any `*` or backtick that closes the id.
 */
export const logNameAfterId = (names: string): RegExp =>
  new RegExp(
    String.raw`^([*\x60]*)\s(?:\((?:${names})\)|(?:in|of|from) (?:the )?(?:${names})(?![\w-])(?: (?:log|repo|repository)\b)?)`,
    'i',
  );
