import { join } from 'node:path';
import { HOOK_NAMES } from '../repo/config/settings.js';
import { removeFromFile, startFile } from './hook-files.js';
import { runInstaller } from './installers.js';
import type { HookManager } from './plan.js';
import { guardCommand, PRE_COMMIT_CONFIG } from './project.js';
import { withoutYamlBlocks, withYamlBlock } from './yaml-blocks.js';

export function listsHook(config: string, hook: string): boolean {
  return new RegExp(`^[^#\\n]*adr-guard['"]?[- ]${hook}\\b`, 'm').test(config);
}

export const preCommitManager: HookManager = {
  install(plan) {
    const { project, draft, consent, steps, notes } = plan;
    startFile(plan, PRE_COMMIT_CONFIG, '');
    draft.edit(PRE_COMMIT_CONFIG, (written) => {
      const text = withoutYamlBlocks(written).replace(/^repos: *\[ *\]/m, 'repos:');
      const entries = HOOK_NAMES.filter((hook) => !listsHook(text, hook)).flatMap((hook) => [
        `- id: adr-guard-${hook}`,
        '  name: adr-guard',
        `  entry: ${JSON.stringify(`${guardCommand(project, false)} ${hook}${consent ? ' --hooks' : ''}`)}`,
        '  language: system',
        `  stages: [${hook}]`,
        '  always_run: true',
        '  pass_filenames: false',
        // Without it, the framework hides the warnings of a hook that passes.
        '  verbose: true',
      ]);
      return entries.length
        ? withYamlBlock(text, ['repos'], ['- repo: local', '  hooks:', ...entries.map((line) => `    ${line}`)])
        : written;
    });
    // A teammate's plain `pre-commit install` then sets up all three.
    const hookTypes = `default_install_hook_types: [${HOOK_NAMES.join(', ')}]`;
    draft.edit(PRE_COMMIT_CONFIG, (text) =>
      /^default_install_hook_types:/m.test(text) ? text : withYamlBlock(text, [], [hookTypes]),
    );
    const installed = /^default_install_hook_types:[^:]*/m.exec(draft.text(PRE_COMMIT_CONFIG))?.[0];
    if (!HOOK_NAMES.every((hook) => installed?.includes(hook)))
      notes.add(`for teammates to get every hook, set \`${hookTypes}\``);
    if (!HOOK_NAMES.every((hook) => project.read(join(project.hooksFolder, hook)).includes('pre_commit'))) {
      const args = ['install', ...HOOK_NAMES.flatMap((hook) => ['--hook-type', hook])];
      const describe = 'run `pre-commit install` for the three hooks';
      steps.push({ describe, run: () => runInstaller(project, 'pre-commit', args) });
    }
  },

  uninstall(plan) {
    const { draft } = plan;
    removeFromFile(plan, PRE_COMMIT_CONFIG);
    const emptyList = /^repos:(?=[ \t]*(?:\r?\n)*(?![\s\S]))/m;
    if (draft.changes().some(({ to }) => to === PRE_COMMIT_CONFIG))
      draft.edit(PRE_COMMIT_CONFIG, (text) => text.replace(emptyList, 'repos: []'));
  },
};
