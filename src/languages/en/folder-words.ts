// English words in the names of folders and files, which log discovery uses to classify a path. The hook's early exit
// loads this file, so it and its imports must stay small. The `_WORDS` lists are comma-separated, for `anyOf`.

import { SUPERSEDED } from './supersede.js';

/** The last words in the name of a log's folder. */
export const LOG_FOLDER_WORDS = `m?adrs?, m?adr[-_ ](?:log|records?|docs?),
    (?:architecture|architectural|design)?decisions?(?:[-_ ]?(?:records?|logs?))?`;

/** Matches a folder name that is sometimes used for a log. */
export const MAYBE_LOG_FOLDER = /^[._]?(?:architecture|architectural|arch|records)$/i;

/** Matches the name of a folder that contains the packages of a monorepo. */
export const PACKAGES_FOLDER = /(?:packages|apps|services|libs|modules)/;

/** Names of folders for documents that accompany decisions. */
export const ABOUT_RECORDS_WORDS = `plans?, planning, analys[ie]s, critiques?, reviews?, debates?, research, notes,
    guides?, runbooks?, tasks, rollouts?, implementations?, appendi(?:x|ces)`;

export const ATTACHMENT_FOLDER = /(?:^|\/)_?(?:assets|images?|img|media|diagrams?|attachments|node_modules)(?:\/|$)/i;

export const GENERATED_FOLDER = /\/_*generated_*(?:\/|$)/i;

export const ARCHIVE_FOLDER = new RegExp(
  `(?:^|/)[._]?(?:archived?|archives|attic|old|retired|obsolete|${SUPERSEDED}|deprecated)/`,
  'i',
);

export const TEMPLATE_FOLDER = /\/[._]?templates?$/i;

export const TEMPLATE_NAME = /^(?:[a-z\d]+[-_ .]){0,2}[._]?templates?$|^[._]?template[-_ .]|^m?adr[-_]template/i;

/** Matches the placeholder for a date at the start of a template's name, such as `YYYY-MM-DD` or `20XX`. */
export const BLANK_DATE = /^(?:yyyy|(?:19|20)xx)/i;

/** The words of a placeholder in a template's file name, such as `XXXX-title-with-dashes`. */
export const PLACEHOLDER_SLUG_WORDS = `title, name, slug, topic, short, brief, descriptive, description, summary, adr, decision, record, rfc,
  feature, proposal, my, your, the, a, of, with, in, and, goes, here, dashes, hyphens, kebab, case, present, tense, imperative,
  phrase, solved, problem, solution`;

/** Names of standard project files, which are not records. */
export const STANDARD_FILE_WORDS =
  'readme, index, toc, summary, contributing, changelog, licen[sc]e, agents, claude, skill, sidebar, code_of_conduct';

export const INDEX_NAME = /^(?:toc|index)$/i;

/** Matches the start of the name of a page about a record, such as `REVIEW-ADR-12-queues.md`. */
export const ABOUT_A_RECORD =
  /^(?:[a-z]+[-_])?(?:review|critique|debate|note|comment|feedback|analysis|assessment|summary|retro)s?[-_]/i;

export const CONTAINS_ADR = /adr/i;
