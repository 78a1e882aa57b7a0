import { join, resolve } from 'node:path';
import { UserError } from '../base/errors.js';
import { cleanPath, joinPath, leavesRoot } from '../base/paths.js';
import { Draft } from '../edit/draft.js';
import type { Editor } from '../edit/editor.js';
import { pathFromRoot } from '../git/workspace.js';
import { openCheckout } from '../repo/checkout.js';
import { HOOK_NAMES } from '../rules/settings.js';
import { hasMarkers, splitAtBlocks } from './blocks.js';
import { gitManager } from './git-hooks.js';
import { huskyManager } from './husky.js';
import { lefthookManager, lefthookScript } from './lefthook.js';
import type { HookManager, Plan } from './plan.js';
import { preCommitManager } from './pre-commit-framework.js';
import { detectManager, type Manager, PRE_COMMIT_CONFIG, type Project, readIfThere } from './project.js';

const MANAGER_OF: Record<Manager, HookManager> = {
  husky: huskyManager,
  lefthook: lefthookManager,
  'pre-commit': preCommitManager,
  git: gitManager,
};

function emptyPlan(project: Project, consent: boolean): Plan {
  const { repository } = project;
  return {
    project,
    draft: new Draft(openCheckout({ root: repository.root, repository })),
    consent,
    steps: [],
    notes: [],
  };
}

function sharesHooks({ repository, hooksFolder }: Project): boolean {
  return [repository.root, repository.commonDir].every((folder) =>
    leavesRoot(pathFromRoot(folder, folder, hooksFolder)),
  );
}

/** Whether an earlier `init --hooks` stands. A teammate's plain `init` must not undo it. */
export function hasConsent(project: Project): boolean {
  const { repository, hooksFolder, huskyFolder } = project;
  const files = [
    join(hooksFolder, 'pre-commit'),
    `${huskyFolder}/pre-commit`,
    lefthookScript(project, 'pre-commit'),
    PRE_COMMIT_CONFIG,
  ];
  return files.some((file) => splitAtBlocks(readIfThere(resolve(repository.root, file))).ours.includes(' --hooks'));
}

export function planInstall(
  project: Project,
  chosen: Manager | undefined,
  consent: boolean,
): { plan: Plan; manager: Manager } {
  const manager = chosen ?? detectManager(project);
  if (manager === 'git' && !chosen && sharesHooks(project)) {
    throw new UserError(
      `core.hooksPath is ${project.hooksPath}, which other repositories may use too, so nothing was changed`,
      'run `adr-guard init --manager git` to add adr-guard there, or unset core.hooksPath first',
    );
  }
  const plan = emptyPlan(project, consent);
  MANAGER_OF[manager].install(plan);
  if (consent)
    plan.notes.push(
      "the hooks pass --hooks: the config's operator commands will run for every contributor, unasked, as any branch that they check out defines them",
    );
  return { plan, manager };
}

export function planUninstall(project: Project, chosen: Manager | undefined): Plan {
  const plan = emptyPlan(project, false);
  const { git, ...others } = MANAGER_OF;
  for (const manager of Object.values(others)) manager.uninstall(plan);
  if (chosen === 'git' || !sharesHooks(project)) git.uninstall(plan);
  else if (HOOK_NAMES.some((hook) => hasMarkers(readIfThere(join(project.hooksFolder, hook)))))
    plan.notes.push(
      `adr-guard stays in ${project.hooksPath}, which other repositories may use too; add \`--manager git\` to take it out`,
    );
  const manager = detectManager(project);
  if (manager === 'lefthook' || manager === 'pre-commit')
    plan.notes.push(`the hook files that ${manager} installed stay, and no longer call adr-guard`);
  return plan;
}

const DEFAULT_LOG_FOLDER = 'docs/adr';

/** Where a log is to start: the folder that the config or `.adr-dir` names, or else the usual one. */
export function firstLogFolder({ session, before, sample }: Editor): string {
  const declared = before.snapshot.files.has('.adr-dir') ? sample({ path: '.adr-dir' }).trim() : '';
  return session.dirs?.[0] ?? (declared ? cleanPath(declared) : DEFAULT_LOG_FOLDER);
}

export function startLog(draft: Draft, folder: string, today: string): void {
  const record = [
    '# 1. Record architecture decisions',
    `Date: ${today}`,
    '## Status',
    'Accepted',
    '## Context',
    'The code shows what we built. It does not show why, or what we turned down.',
    '## Decision',
    'We write each lasting decision down as a numbered record in this folder. When a decision changes, a new record takes\nits place, and the old one stays, marked as such.',
    '## Consequences',
    '`adr-guard new "<topic>"` starts a record, and git hooks keep the records consistent with one another.',
  ];
  draft.create(joinPath(folder, '0001-record-architecture-decisions.md'), `${record.join('\n\n')}\n`);
}
