import type { Range } from '../base/spans.js';
import type { Status } from '../languages/status.js';
import type { LeftAlone } from '../log/references/left-alone.js';
import type { Resolution } from '../log/references/resolution.js';
import type { ReferenceContext } from '../record/references/reference.js';

// The JSON output of `inspect`. A release may add fields, but never removes one.

/** A piece of text from the file, with its line and the reason for how it was interpreted. */
interface InspectedText {
  line: number;
  text: string;
  reason: string;
}

/** A sentence or field which says that one record supersedes or amends another. */
export interface InspectedClaim extends InspectedText {
  /**
   * The relation from the point of view of the inspected record. A claim about two other records has `supersedes` or
   * `amends`.
   */
  direction: 'supersedes' | 'superseded-by' | 'amends' | 'amended-by';
  /** The paths of the newer (`new`) and the older (`old`) record. A path is null if that record was not found. */
  new: string | null;
  old: string | null;
  extent: 'whole' | 'partial';
  /** `pending` while the newer record is only proposed, and `void` if the claim is ignored. */
  state: 'effective' | 'pending' | 'void';
  certain: boolean;
}

/** A file or folder that a record names. */
export interface InspectedPath extends InspectedText {
  /** A name in the code, such as a function, that the record says is in that file. */
  symbol?: string;
  /** The file or folder that the path refers to. Null if none or several match. */
  target: string | null;
}

/** An id, link, path or title that may refer to a record. */
export interface InspectedReference extends InspectedText, Range {
  form: 'id' | 'link' | 'path' | 'title';
  /** The kind of text that contains the reference, such as prose or a code comment. */
  context: ReferenceContext;
  /**
   * What the reference resolves to: one `record`, several (`ambiguous`), a `missing` record, a record of another
   * repository (`foreign`), or `none`.
   */
  kind: Resolution['kind'];
  /**
   * The path of the record that the reference means, or may mean if `certain` is false. Null unless `kind` is `record`.
   */
  target: string | null;
  certain: boolean;
  /** The repository that the text around the reference names, if any. */
  repository?: string;
}

/** How adr-guard read one file, and why. */
export interface Inspection {
  path: string;
  kind: 'record' | 'index' | 'other';
  /** Why the file is of that `kind`. */
  reason: string;
  /** `id`, `title` and `log` are set only for a record. */
  id?: string;
  title?: string;
  /** The folder of the record's log. The records of one log share one numbering. */
  log?: string;
  /** Null if the file has no status. `line` and `text` are null if the status comes from the record's folder. */
  status: { value: Status; line: number | null; text: string | null } | null;
  /** Set if edits and hooks ignore this file's citations. The value says why, for example `generated`. */
  leftAlone?: LeftAlone;
  /** Set if the file was not searched for references, so `references` is empty. The value says why. */
  notSearched?: string;
  references: InspectedReference[];
  claims: InspectedClaim[];
  /** The files and folders that a record names. */
  paths: InspectedPath[];
}
