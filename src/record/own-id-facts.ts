import type { Range } from '../base/spans.js';

export interface HeadingId extends Range {
  number: number;
  /** The id as written, such as `ADR-0012` or `12`. */
  text: string;
  /**
   * True if the text can only be the record's own id, as in "ADR-12: Title". A number as in "12: Title" may be other
   * text.
   */
  firm: boolean;
}

/**
 * Evidence that a record is a proposal document, such as an RFC or a PEP. Whether it is one depends on its whole log.
 */
export interface ProposalMark {
  series: string;
  /** The separator that the record writes between the series and a number: "-" in "RFC-12", a space in "RFC 12". */
  joint?: string;
  /** The id from the record's heading or a field. Absent if the record only calls itself "this RFC". */
  id?: HeadingId & { digits: string };
  /**
   * The title including the id, if the id came from the title. In a log of another series, "PEP 8" in "PEP 8: adopt it"
   * is the topic and must stay in the title.
   */
  wholeTitle?: string;
}

/** The facts that identify a record: its ids, its page names and its parent. */
export interface OwnIdFacts {
  /** The record numbers given in the front matter. */
  dataIds?: HeadingId[];
  /** The name of the record's page on a documentation site, from its front matter or a label. */
  pageName?: string;
  /** Other file names under which the documentation site serves this record. */
  aliases?: string[];
  /** The number of the parent record, if this file says that it is a part of one, such as an appendix. */
  parent?: number;
  proposal?: ProposalMark;
}
