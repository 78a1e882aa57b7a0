import { printable } from '../base/escape.js';
import { plural, shorten, terminated } from '../base/prose.js';
import type { Status } from '../languages/status.js';
import type { Paint } from './colour.js';

export interface FetchedChange {
  kind: 'added' | 'status' | 'edited' | 'removed';
  id: string;
  title: string;
  status: Status;
  /** The record's previous status. */
  from?: Status;
}

/** What `fetch` did for one external log. */
export interface FetchedLog {
  name: string;
  /** The repository's URL, with any password or token removed. */
  url: string;
  ref?: string;
  ok: boolean;
  /** The commit of the external log that this clone has after the fetch (`commit`) and had before it (`previous`). */
  commit: string | null;
  previous: string | null;
  records: number;
  changes: FetchedChange[];
  /** The names of the changed settings, among those that the config inherits from this log through `extends`. */
  policy: string[];
  error?: string;
}

const MOST_SHOWN = 20;
/** The order in which changes are listed, the most important first. */
const ORDER: FetchedChange['kind'][] = ['status', 'removed', 'added', 'edited'];

function changeLine({ kind, id, title, status, from }: FetchedChange): string {
  const what = kind === 'status' ? `now ${status}, was ${from}` : kind === 'added' ? `added, ${status}` : kind;
  return printable(`  ${id}  ${shorten(title, 80)} (${what})`);
}

export function fetchedText(
  { name, url, ok, commit, previous, records, changes, policy, error }: FetchedLog,
  paint: Paint,
): string {
  const lead = paint(ok ? 'bold' : 'red', `${name}:`);
  if (!ok)
    return `${lead} ${printable(`cannot fetch ${url}: ${error}`)}${previous ? '; the earlier copy stays' : ''}\n`;
  const state = !previous
    ? 'fetched'
    : commit === previous
      ? 'up to date'
      : changes.length
        ? plural(changes.length, 'change')
        : 'no record changed';
  const inOrder = changes.toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
  return terminated([
    `${lead} ${state}, ${plural(records, 'record')} at ${commit?.slice(0, 7)}`,
    ...(policy.length ? [`  the policy that you extend has changed: ${policy.join(', ')}`] : []),
    ...inOrder.slice(0, MOST_SHOWN).map(changeLine),
    ...(changes.length > MOST_SHOWN ? [`  and ${changes.length - MOST_SHOWN} more, which --format json lists`] : []),
  ]);
}
