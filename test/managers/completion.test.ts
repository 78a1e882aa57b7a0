import { expect, it } from 'vitest';
import { readPage } from '../support/pages.js';
import { fromConda, online } from '../support/programs.js';
import { BIN } from '../support/sandbox.js';

/** The line that the manual tells a user of this shell to add. */
const setUp = (shell) => new RegExp(`^# ${shell},.*\\n(.*)`, 'm').exec(readPage('docs/guides/install.md'))[1];

/** Types each line at an interactive shell, with Tab and then Enter. `script` gives the shell a terminal. */
function typedWithTab(box, start, first, lines) {
  const keys = [`${first}\n`, ...lines.flatMap((line) => [`${line}\t`, '\n']), 'exit\n'];
  box.write(Object.fromEntries(keys.map((text, order) => [`../keys/${order}`, text])));
  box.ok(`for part in ../keys/*; do sleep 2; cat "$part"; done | TERM=dumb script -qec "${start}" /dev/null`);
}

const SHELLS = {
  bash: (box, lines) => {
    const helpers = `${fromConda('bash-completion', [])}/../env/share/bash-completion/bash_completion`;
    typedWithTab(box, 'bash --norc', `. ${helpers}; ${setUp('bash')}`, lines);
  },
  zsh: (box, lines) => {
    const zsh = box.run('command -v zsh').status ? `${fromConda('zsh')}/zsh` : 'zsh';
    typedWithTab(box, `${zsh} -f`, `autoload compinit; compinit -u; ${setUp('zsh')}`, lines);
  },
  fish: (box, lines) => {
    const run = lines.map((line) => `${line.replace(/\S*$/, '')} (complete -C '${line}' | cut -f1)`);
    box.write({ '../run': [setUp('fish'), ...run].join('\n') }).ok(`${fromConda('fish')}/fish ../run`);
  },
  PowerShell: (box, lines) => {
    const completed = (line) => `(TabExpansion2 '${line}' ${line.length}).CompletionMatches[0].CompletionText.Trim()`;
    const run = lines.map((line) => `${line.replace(/\S*$/, '')} (${completed(line)} -replace '^\\./')`);
    box.write({ '../run.ps1': [setUp('PowerShell'), ...run].join('\n') });
    box.ok(`POWERSHELL_TELEMETRY_OPTOUT=1 ${fromConda('powershell', [])}/../env/bin/pwsh -NoProfile ../run.ps1`);
  },
};

it.each(Object.keys(SHELLS))('completes a command, a flag, a rule and a file name in %s', (shell) => {
  const box = online({ 'notes.txt': '' });
  // Completion goes to the real program. Any other call only records its words.
  box.script('../bin/adr-guard', `case $1 in complet*) exec node "${BIN}" "$@";; esac; echo "$*" >> ../heard`);
  SHELLS[shell](box, ['adr-guard doc', 'adr-guard verify --dri', 'adr-guard explain stale-s', 'adr-guard for not']);
  expect(box.read('../heard')).toBe('doctor\nverify --drift\nexplain stale-status\nfor notes.txt\n');
});
