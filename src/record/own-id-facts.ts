import type { Range } from '../base/spans.js';

export interface HeadingId extends Range {
  number: number;
  /** As written: `ADR-0012`, `12`. */
  text: string;
  /** Written so that it can only be the record's own id. */
  firm: boolean;
}

/** A sign that a record is an RFC, a PEP or the like. Only its log can tell whether it is. */
export interface ProposalMark {
  series: string;
  /** What it writes between the word and a number. */
  joint?: string;
  /** From its heading or a field. Absent where it only says "this RFC". */
  id?: HeadingId & { digits: string };
  /** Set where the id is from the title, which has it as its subject in any other log. */
  wholeTitle?: string;
}

/** What a record's fields say of which record it is. */
export interface OwnIdFacts {
  /** The numbers that its front matter gives it. */
  dataIds?: HeadingId[];
  /** The name that its front matter or a label gives its page on a site. */
  pageName?: string;
  /** The file names under which its site still serves it. */
  aliases?: string[];
  /** The number of the record that it says it is a page of. */
  parent?: number;
  proposal?: ProposalMark;
}
