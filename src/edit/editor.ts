import { memoize } from '../base/collections.js';
import { UserError } from '../base/errors.js';
import type { Version } from '../check/baseline.js';
import type { Session } from '../check/session.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { hasValidYaml } from '../record/front-matter.js';
import { Draft } from './draft.js';

/** One command's edits, with the logs as they read before them. */
export class Editor {
  readonly session: Session;
  readonly before: Version;
  readonly draft: Draft;
  /** What the user should know or do next. */
  readonly notes: string[] = [];
  readonly today: string;
  readonly #textBefore = memoize((path: string) => this.session.texts(this.before.snapshot, [path]).get(path) ?? '');

  constructor(session: Session, before: Version) {
    const now = new Date();
    this.session = session;
    this.before = before;
    this.draft = new Draft(session.workspace.root);
    this.today = new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  }

  /** For learning a style from. It also reads records that are outside a sparse checkout. */
  readonly sample = ({ path }: { path: string }): string => this.#textBefore(path);

  editRecord(record: DecisionRecord, change: (text: string) => string): void {
    const { unreadable } = record.facts;
    if (unreadable) throw new UserError(`cannot edit ${record.path}: ${unreadable.text}`, 'mend the file first');
    this.draft.edit(record.path, (text) => {
      const edited = change(text);
      if (hasValidYaml(text) && !hasValidYaml(edited))
        throw new UserError(
          `cannot edit the front matter of ${record.path} and keep it valid`,
          'make the change by hand',
        );
      return edited;
    });
  }

  /** The logs as they will read once the edits so far are written. */
  async logs(): Promise<LogSet> {
    const snapshot = this.draft.over(this.before.snapshot);
    const logs = await this.session.logsOf(snapshot);
    this.session.release(snapshot);
    return logs;
  }
}
