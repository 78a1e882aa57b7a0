import { once } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { pastedPath } from '../../base/pasted-path.js';
import { isWithin } from '../../base/paths.js';
import { action, Notes, remedy, type TextOrRemedy } from '../../base/remedy.js';
import type { FileChange, RecordEdit } from '../../edit/file-change.js';
import { type HouseStyle, learnHabitsOf, samplePaths } from '../../edit/style/house-style.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord, LogSet } from '../../log/model.js';
import { EditDraft } from '../../repo/draft.js';
import { textsIn, type WorkTree } from '../../repo/tree.js';
import { readVersion, readWorkTree, type Version } from '../read/versions.js';
import { recordMeant } from '../record-meant.js';
import type { Run } from '../run.js';
import { localDay } from '../today.js';
import { withSecretsMarked } from './secrets.js';
import { unenforcedPatternsNote } from './unenforced-patterns.js';

export interface EditOutcome {
  changes: FileChange[];
  notes: TextOrRemedy[];
}

function requireOwn(record: DecisionRecord): DecisionRecord {
  const { external } = record.log;
  if (!external) return record;
  throw new UserError(
    `${idOf(record)} is in the external log ${external.name}, which is read-only`,
    remedy`change it in its own repository; to make an exception here, run ${action('new', '"<topic>"', '--supersedes', pastedPath(idOf(record)))}`,
  );
}

/** Collects one command's edits in a draft. `before` has the logs as they were before the edits. */
export class Editor {
  readonly run: Run;
  readonly before: Version;
  readonly draft: EditDraft;
  /** Notes about what the user should know or do next. */
  readonly notes = new Notes();
  readonly today: string = localDay();

  constructor(run: Run, workTree: WorkTree, logs: LogSet) {
    this.run = run;
    this.before = { tree: workTree, logs: withSecretsMarked(run.repo, logs) };
    this.draft = new EditDraft(workTree);
  }

  /** The logs' writing style, learnt from sample records, including those outside a sparse checkout. */
  readonly style = once((): HouseStyle => {
    const { tree, logs } = this.before;
    const habits = learnHabitsOf(logs, new Map(textsIn(tree, samplePaths(logs))));
    const { settings, scope } = this.run;
    return { habits, tools: scope.toolsIn(tree).logs, today: this.today, settings };
  });

  apply(...edits: RecordEdit[]): void {
    for (const { record, change } of edits) {
      requireOwn(record);
      const { unreadable } = record.facts;
      if (unreadable) throw new UserError(`cannot edit ${record.path}: ${unreadable.text}`, 'fix the file first');
      this.draft.edit(record.path, change);
    }
    for (const { record } of edits)
      this.notes.add(...unenforcedPatternsNote(record, this.draft.text(record.path), this.run.settings.statuses));
  }

  /** Finds the record that the user means by `6`, `ADR-6`, a file name or a path. Throws if it is external. */
  pick(typed: string, dir?: string): DecisionRecord {
    return requireOwn(this.pickAnywhere(typed, dir));
  }

  /** Like `pick`, but also accepts an external record, which can be cited but not edited. */
  pickAnywhere(typed: string, dir?: string): DecisionRecord {
    return recordMeant(this.run, this.before.logs, typed, dir);
  }

  /** Throws if the path is in a submodule or in an external log's folder, which belong to another repository. */
  requireOwnPath(path: string): void {
    const holder = this.run.externals().find(({ folder }) => folder && isWithin(path, folder))?.folder;
    if (holder)
      throw new UserError(
        `cannot write under ${holder}, which belongs to another repository`,
        'make the change there, or choose a folder of this one with --dir',
      );
  }

  /** The logs as they will be once the edits drafted so far are written. */
  async logs(): Promise<LogSet> {
    return withSecretsMarked(this.run.repo, (await readVersion(this.run, this.draft.tree())).logs);
  }
}

export async function openEditor(run: Run): Promise<Editor> {
  const workTree = run.repo.workTree();
  return new Editor(run, workTree, (await readWorkTree(run, workTree)).logs);
}
