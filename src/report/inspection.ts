import type { Range } from '../base/spans.js';
import type { Status } from '../languages/status.js';
import type { Resolution } from '../log/references/resolution.js';
import type { LeftAlone } from '../log/references/upkeep.js';
import type { Context } from '../record/references/reference.js';

// The JSON of `inspect`. Fields may be added, and never removed.

/** Words of the file, and why they were read as they were. */
interface Passage {
  line: number;
  text: string;
  reason: string;
}

export interface InspectedClaim extends Passage {
  /** From this record's side. A report on two others is `supersedes` or `amends`. */
  direction: 'supersedes' | 'superseded-by' | 'amends' | 'amended-by';
  /** The paths of the two records. Null for one that was not found. */
  new: string | null;
  old: string | null;
  extent: 'whole' | 'partial';
  /** `pending` while the new record is proposed, and `void` if the claim counts for nothing. */
  state: 'effective' | 'pending' | 'void';
  certain: boolean;
}

export interface InspectedPath extends Passage {
  symbol?: string;
  /** The one file or folder that it means. */
  target: string | null;
}

export interface InspectedReference extends Passage, Range {
  form: 'id' | 'link' | 'path' | 'title';
  context: Context;
  kind: Resolution['kind'];
  /** The record that it means, or may mean. */
  target: string | null;
  certain: boolean;
  /** The repository that the words around it name. */
  repository?: string;
}

export interface Inspection {
  path: string;
  kind: 'record' | 'index' | 'other';
  reason: string;
  /** These three are a record's. `log` is the folder whose numbers it shares. */
  id?: string;
  title?: string;
  log?: string;
  /** `line` and `text` are null where the record's folder gives the status. */
  status: { value: Status; line: number | null; text: string | null } | null;
  /** Why no edit or hook acts on this file's citations. */
  leftAlone?: LeftAlone;
  /** Why `references` is empty whatever the file says. */
  notSearched?: string;
  references: InspectedReference[];
  claims: InspectedClaim[];
  /** The files and folders that a record names. */
  paths: InspectedPath[];
}
