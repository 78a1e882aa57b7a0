import { memoize } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { Version } from '../check/baseline.js';
import type { Session } from '../check/session.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import type { Draft } from './draft.js';
import { type DataHabits, learnDataHabits } from './house-style.js';

/** One command's edits, with the logs as they read before them. */
export class Editor {
  readonly session: Session;
  readonly before: Version;
  readonly draft: Draft;
  /** What the user should know or do next. */
  readonly notes: string[] = [];
  readonly today: string;
  readonly #textBefore = memoize((path: string) => this.session.texts(this.before.snapshot, [path]).get(path) ?? '');

  constructor(session: Session, before: Version, draft: Draft) {
    const now = new Date();
    this.session = session;
    this.before = before;
    this.draft = draft;
    this.today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  }

  /** For learning a style from. It also reads records that are outside a sparse checkout. */
  readonly sample = ({ path }: { path: string }): string => this.#textBefore(path);

  readonly dataHabits = memoize((root: string): DataHabits => learnDataHabits(this, root));

  editRecord({ path, facts: { unreadable } }: DecisionRecord, change: (text: string) => string): void {
    if (unreadable) throw new UserError(`cannot edit ${path}: ${unreadable.text}`, 'mend the file first');
    this.draft.edit(path, change);
  }

  /** The logs as they will read once the edits so far are written. */
  async logs(): Promise<LogSet> {
    const snapshot = this.draft.over(this.before.snapshot);
    const logs = await this.session.logsOf(snapshot);
    this.session.release(snapshot);
    return logs;
  }
}
