import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { action, remedy, type Wording } from '../base/remedy.js';
import type { HookName } from '../repo/config/settings.js';
import { findProgram, isExecutable, pathFolders } from '../repo/programs.js';
import { callsGuard } from './blocks.js';
import { lefthookScript } from './lefthook.js';
import { listsHook } from './pre-commit-framework.js';
import { isHuskyActive, PRE_COMMIT_CONFIG, type Project } from './project.js';

export interface Diagnosis {
  name: string;
  /** A fault means that commits are not guarded as the user would think. */
  state: 'ok' | 'warning' | 'fault';
  message: string;
  help?: Wording;
}

export type Outcome = Omit<Diagnosis, 'name'>;

const INIT = remedy`run ${action('init')}`;
export const warning = (message: string, help: Wording): Outcome => ({ state: 'warning', message, help });
export const fault = (message: string, help: Wording = INIT): Outcome => ({ state: 'fault', message, help });

/** The text that decides what this hook runs, following git's own way to it. */
function hookScript(project: Project, hook: HookName): { text: string; through: string } | Outcome {
  const { repository, read, hooksFolder, huskyFolder, lefthookConfig } = project;

  const entry = join(hooksFolder, hook);
  if (!existsSync(entry)) {
    if (isHuskyActive(project))
      return fault(
        `git looks in ${huskyFolder}/_, which this checkout lacks, so it silently skips the hook`,
        remedy`install the dependencies here, or run ${action('init')}`,
      );
    return fault(
      read(`${huskyFolder}/${hook}`)
        ? `${huskyFolder}/${hook} exists, but git is not pointed at husky`
        : 'it is not installed',
    );
  }
  if (!isExecutable(entry)) return fault(`${entry} is not executable, so git skips it`, `run \`chmod +x\` on it`);
  const text = read(entry);
  if (isHuskyActive(project)) {
    if (repository.env.HUSKY === '0') return fault('HUSKY=0 is set, so husky skips every hook', 'unset HUSKY');
    return { text: read(`${huskyFolder}/${hook}`), through: 'husky' };
  }
  if (callsGuard(text, hook)) return { text, through: 'git' };
  if (text.includes('lefthook') && lefthookConfig) {
    if (/^(?:0|false)$/.test(repository.env.LEFTHOOK ?? ''))
      return fault('LEFTHOOK is set to skip every hook', 'unset LEFTHOOK');
    const config = read(lefthookConfig);
    return {
      text: config.includes('adr-guard.sh') ? read(lefthookScript(project, hook)) : config,
      through: 'lefthook',
    };
  }
  const config = read(PRE_COMMIT_CONFIG);
  if (!text.includes('pre_commit') || !listsHook(config, hook)) return { text, through: 'git' };
  return { text: callsGuard(config, hook) ? config : '', through: 'pre-commit' };
}

function isCallable({ repository, has }: Project, line: string, through: string): boolean {
  const path = /([^\s'"|]*\/(?:adr-guard|bin\.cjs))['"]? /.exec(line)?.[1];
  if (path) return path.includes('$') || has(path) || line.includes(`${path}'`) || line.includes(`${path}"`);
  if (/\b(?:yarn|npx|pnpm|npm)\b/.test(line)) return true;
  // npx puts the project's bins on PATH for this run. Git will not.
  const folders = pathFolders(repository.env).filter((folder) => !/node_modules[\\/]\.bin$/.test(folder));
  if (through === 'husky') folders.unshift(join(repository.root, 'node_modules', '.bin'));
  return findProgram('adr-guard', folders) !== undefined;
}

/** Whether the hook passes `--hooks`, and so never asks for trust. */
export function passesConsent(project: Project, hook: HookName): boolean {
  const script = hookScript(project, hook);
  return 'text' in script && script.text.split('\n').some((line) => callsGuard(line, hook) && line.includes('--hooks'));
}

export function diagnoseHook(project: Project, hook: HookName): Diagnosis {
  const outcome = (): Outcome => {
    const script = hookScript(project, hook);
    if ('state' in script) return script;
    const { text, through } = script;
    const line = text.split('\n').find((candidate) => callsGuard(candidate, hook));
    if (!line && (through !== 'pre-commit' || text)) {
      const viaLintStaged = hook === 'pre-commit' && text.includes('lint-staged');
      return fault(
        `it does not call adr-guard${viaLintStaged ? ' itself, and lint-staged skips commits that only delete' : ''}`,
      );
    }

    if (/^exit\b/m.test(text.slice(0, text.indexOf(line ?? ''))))
      return fault('it exits before it reaches adr-guard', 'move the call to adr-guard to the top of the file');
    if (line && !isCallable(project, line, through))
      return fault(
        'it calls adr-guard, which is not installed where the hook looks',
        'install the dependencies, or install adr-guard globally',
      );
    if (text.includes('\r') && (through === 'husky' || through === 'git'))
      return {
        // Only a first line that names no real shell keeps the hook from starting.
        state: through === 'git' && /^#![^\n]*\r/.test(text) ? 'fault' : 'warning',
        message: 'its file has CRLF line ends, which the shell may misread',
        help: 'save it with LF, and pin that in .gitattributes with `eol=lf`',
      };
    return { state: 'ok', message: through === 'git' ? 'runs' : `runs through ${through}` };
  };
  return { name: hook, ...outcome() };
}
