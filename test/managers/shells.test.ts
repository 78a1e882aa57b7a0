import { spawnSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { DOCUMENTED, filledIn, PROGRAMS } from '../support/documented.js';
import { expectBlocksAndPasses } from '../support/packed.js';
import { fromConda, online, typed } from '../support/programs.js';

// Each reads `../pasted` as if it were typed. Only an interactive zsh takes `#` for an argument.
const SHELLS = {
  bash: { start: 'bash --norc -i', folders: () => [] },
  zsh: { start: 'zsh -f -i', folders: () => (spawnSync('zsh', ['--version']).error ? [fromConda('zsh')] : []) },
  // Its starter finds it by its own path, so it cannot be linked to.
  PowerShell: {
    start: 'pwsh -NoProfile -NoLogo -Command -',
    folders: () => [`${fromConda('powershell', [])}/../env/bin`],
  },
};

function opened(shell) {
  const box = online({}, ...SHELLS[shell].folders());
  Object.assign(box.env, { POWERSHELL_TELEMETRY_OPTOUT: '1', POWERSHELL_UPDATECHECK: 'Off' });
  return { box, paste: (text) => box.write({ '../pasted': `${text}\n` }).ok(`${SHELLS[shell].start} < ../pasted`) };
}

it.each(['zsh', 'PowerShell'])("installs by the README's lines in %s", (shell) => {
  const { box, paste } = opened(shell);
  paste(typed('README.md', /^In a Node project.*\n\n```sh\n([\s\S]*?)```/m));
  expect(box.read('.npmrc')).toBe('\nallow-git=root\n');
  expectBlocksAndPasses(box);
});

it.each(Object.keys(SHELLS))('gives each documented command its words in %s', (shell) => {
  const { box, paste } = opened(shell);
  const commands = DOCUMENTED.map(({ command }) => filledIn(command)).filter(
    (command) => !/ > |&&|; npm/.test(command),
  );
  for (const program of PROGRAMS) {
    box.script(`../bin/${program}`, `(IFS='|'; printf '%s\\n' "${program}|$*") >> ../heard`);
    // On Windows, npm gives PowerShell such a script for each command.
    box.write({ [`../bin/${program}.ps1`]: `& "$PSScriptRoot/${program}" $args\n` });
  }
  paste(commands.map((command) => (shell === 'PowerShell' ? command.replace(' ', '.ps1 ') : command)).join('\n'));
  const wordsOf = (command) => command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ''));
  expect(box.read('../heard').trimEnd().split('\n')).toEqual(commands.map((command) => wordsOf(command).join('|')));
});
