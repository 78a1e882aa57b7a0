import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';
import { SUPERSEDE_STEM, SUPERSESSION } from './supersede.js';

/**
 * Patterns that classify a record's fields, for policy checks. They match labels as lower-case words, and values as
 * visible text.
 */
export const FIELD_WORDS = {
  /** A value that is still to be filled in. */
  unfilled: new LazyPattern(
    `^(?:${[
      String.raw`(?:todo|tb[acd]|fixme)\b(?:\W*$|\s*[:(–—-]|\s+(?:add|fill|list|name|write)\b)`,
      String.raw`(?:x{3,}|null|nil|placeholder|(?:insert|enter) \w+(?: here)?|fill (?:me |this )?in|to be (?:filled|added)(?: in)?|your name(?: here)?)\W*$`,
      String.raw`\W*(?:yyyy|aaaa|jjjj|dd|mm)[-/.](?:mm|dd)\b`,
      String.raw`\{\{?\s*[\w -]+\s*\}\}|\$\{?[A-Z_]+\}?$`,
    ].join('|')})`,
    'i',
  ),
  /** The start of a template's prompt inside brackets, as in "[list everyone involved]". */
  prompt: new LazyPattern(
    String.raw`^@?${anyOf(`list, names?, your, who, whom, insert, enter, add, describe, description, short, e\\.g\\., optional, person, people,
      persons, everyone, authors?, deciders?, owners?, reviewers?, date, user, username, handle, github, link, url, space`)}(?!\w)`,
    'i',
  ),
  /** Labels of fields that name other records. In such a field, a dash means "none". */
  ofRelation: new LazyPattern(
    `(?:^| )${anyOf(`${SUPERSEDE_STEM}e[sd]?, ${SUPERSESSION}, replace[sd], replacement, successors?, obsolete[sd], amend(?:s|ed|ments?), extend(?:s|ed),
      refine[sd], clarifie[sd], related, relates, relations?, relationships?, depends, dependencies, requires, see, links?, references`)}(?: |$)`,
  ),
  /** Labels of the record's own date. */
  ownDate: /^(?:(?:decision |creation )?date|date of decision)$/,
  /** Labels of any other field that may contain a date. */
  otherDate: new LazyPattern(
    `(?:^| )${anyOf(`date, created, updated, modified, revised, reviewed, decided, accepted, approved, proposed, published,
      deprecated, amended, lastmod, review by, next review, expires`)}(?: |$)`,
  ),
  /** Labels of fields that are still updated after a record is accepted. */
  ofUpkeep: new LazyPattern(
    `(?:^| )${anyOf(`status, state, reason, rationale, updated, modified, revised, lastmod, review, reviewed, revision, version, tags?, keywords,
      labels, category, categories, id, number, adr, implement\\w*, enforce\\w*, verified, notes?`)}(?: |$)`,
  ),
  /** Front matter keys that are part of the record's content. Other keys are assumed to be for a site generator. */
  ofContent:
    /^(?:date|deciders?|decision makers?|authors?|approvers?|consulted|informed|description|summary|context|decision|consequences)$/,
  /** Front matter keys that only control how a site generator shows the page. */
  forGenerator:
    /^(?:title|layout|slug|permalink|parent|grand parent|weight|draft|toc|order|has children|(?:nav|sidebar|hide|jbake) .*|link ?title)$/,
  /** The start of a note that was added later, such as "Update:" or "2024-03-01:". */
  laterNote: new LazyPattern(
    String.raw`^\W*(?:!\w+\W+)?(?:${anyOf(`amendments?, amended, addendum, addenda, erratum, errata, corrections?, updates?, updated, revision, revised,
      edit, postscript, (?:historical|editor's|later) note, note(?=.{0,30}\\d{4})`)}\b(?:[^.:：]{0,60}[:：—–(]|[\d\W]{0,20}$)|(?:19|20)\d\d-\d\d-\d\d\W*?[:：—–])`,
    'i',
  ),
  contents: /^(?:(?:table of )?contents|toc)$/,
  categories: /^categor(?:y|ies)$/,
  tags: /^(?:tags?|keywords)$/,
  /** Matches the raw text of the table cell that labels a row of tags. */
  tagCell: /^[ *_]{0,20}(?:tags|keywords)\b/i,
  /** Labels and headings under which a record lists what it depends on. */
  dependsOn: /^(?:depends (?:up)?on|dependent on|depends|requires|prerequisites?|dependencies)$/,
  /** Matches raw text such as "This ADR depends on", which is followed by the dependencies. */
  saysDepends: /\bthis (?:adr|decision|record)\s+(?:(?:also|directly|therefore)\s+)?depends\s+(?:up)?on\s/gi,
  opensWithDepends: /^[\s*_]*depends\s+(?:up)?on[*_]*\s/i,
};
