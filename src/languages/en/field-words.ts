import { LazyPattern } from '../../base/lazy-pattern.js';
import { anyOf } from '../../base/patterns.js';

/** What a team's policy needs to know of fields. Labels are lower-case words, and values are as a reader sees them. */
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
  /** What stands between the brackets of a template's prompt. */
  prompt: new LazyPattern(
    String.raw`^@?${anyOf(`list, names?, your, who, whom, insert, enter, add, describe, description, short, e\\.g\\., optional, person, people,
      persons, everyone, authors?, deciders?, owners?, reviewers?, date, user, username, handle, github, link, url, space`)}(?!\w)`,
    'i',
  ),
  /** These name other records, so a dash there means "none". */
  ofRelation: new LazyPattern(
    `(?:^| )${anyOf(`super[sc]ee?de[sd]?, supersession, replace[sd], replacement, successors?, obsolete[sd], amend(?:s|ed|ments?), extend(?:s|ed),
      refine[sd], clarifie[sd], related, relates, relations?, relationships?, depends, dependencies, requires, see, links?, references`)}(?: |$)`,
  ),
  /** The record's own day, and any other field that may hold one. */
  ownDate: /^(?:(?:decision |creation )?date|date of decision)$/,
  otherDate: new LazyPattern(
    `(?:^| )${anyOf(`date, created, updated, modified, revised, reviewed, decided, accepted, approved, proposed, published,
      deprecated, amended, lastmod, review by, next review, expires`)}(?: |$)`,
  ),
  /** These are kept up to date after a record is accepted. */
  ofUpkeep: new LazyPattern(
    `(?:^| )${anyOf(`status, state, reason, rationale, updated, modified, revised, lastmod, review, reviewed, revision, version, tags?, keywords,
      labels, category, categories, id, number, adr, implement\\w*, enforce\\w*, verified, notes?`)}(?: |$)`,
  ),
  /** The keys of front matter that are a record's own words. Others are for a site's generator. */
  ofContent:
    /^(?:date|deciders?|decision makers?|authors?|approvers?|consulted|informed|description|summary|context|decision|consequences)$/,
  /** The keys that only tell a site's generator how to show the page. */
  forGenerator:
    /^(?:title|layout|slug|permalink|parent|grand parent|weight|draft|toc|order|has children|(?:nav|sidebar|hide|jbake) .*|link ?title)$/,
  /** How a later note opens. */
  laterNote: new LazyPattern(
    String.raw`^\W*(?:!\w+\W+)?(?:${anyOf(`amendments?, amended, addendum, addenda, erratum, errata, corrections?, updates?, updated, revision, revised,
      edit, postscript, (?:historical|editor's|later) note, note(?=.{0,30}\\d{4})`)}\b(?:[^.:：]{0,60}[:：—–(]|[\d\W]{0,20}$)|(?:19|20)\d\d-\d\d-\d\d\W*?[:：—–])`,
    'i',
  ),
  contents: /^(?:(?:table of )?contents|toc)$/,
  categories: /^categor(?:y|ies)$/,
  tags: /^(?:tags?|keywords)$/,
  /** As written: the cell that names a row of tags. */
  tagCell: /^[ *_]{0,20}(?:tags|keywords)\b/i,
  /** A label, a heading or, as written, the opening of a clause that names what this record depends on. */
  dependsOn: /^(?:depends (?:up)?on|dependent on|depends|requires|prerequisites?|dependencies)$/,
  saysDepends: /\bthis (?:adr|decision|record)\s+(?:(?:also|directly|therefore)\s+)?depends\s+(?:up)?on\s/gi,
  opensWithDepends: /^[\s*_]*depends\s+(?:up)?on[*_]*\s/i,
};
