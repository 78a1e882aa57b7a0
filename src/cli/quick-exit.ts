import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { READ_FORMAT } from '../formats/registry.js';
import { CONFIG_FILES, PACKAGE_KEY_WITH_CONFIG } from '../repo/config/places.js';
import { systemProgram } from '../repo/programs.js';

// All that a commit of code pays for. Whatever is in doubt goes to the full check, so nothing here reports anything.

const MATTERS = new RegExp(String.raw`${READ_FORMAT.source}|(?:^|/)\.adr-dir$|^adr-guard\.config\.`, 'i');

const DIFF_STAGED = ['--no-replace-objects', 'diff', '--cached'];
const NAMES_ONLY = ['--name-status', '-z', '--no-renames', '--no-relative', '--ignore-submodules=none'];

function read(file: string): string {
  return existsSync(file) ? readFileSync(file, 'latin1') : '';
}

export function canLeaveAtOnce([command, ...rest]: readonly string[], env: NodeJS.ProcessEnv): boolean {
  const isCommitHook = command === 'pre-commit' || command === 'pre-merge-commit';
  if (!isCommitHook || rest.some((arg) => arg.startsWith('-') && arg !== '--hooks') || !existsSync('.git'))
    return false;
  try {
    const manifest = read('package.json');
    const key = manifest.search(PACKAGE_KEY_WITH_CONFIG);
    const config = CONFIG_FILES.map(read).join('') + (key < 0 ? '' : manifest.slice(key));
    // Operator commands may be due. An escape or UTF-16 could hide the word.
    if (/hooks|\\u|\0/.test(config)) return false;
    const options = { encoding: 'latin1', maxBuffer: 2 ** 28, windowsHide: true } as const;
    const { status, stdout } = spawnSync(systemProgram('git', env), [...DIFF_STAGED, ...NAMES_ONLY], options);
    const words = stdout.split('\0');
    const isHarmless = (word: string, index: number): boolean =>
      index % 2
        ? !MATTERS.test(word) && !(word === 'package.json' && key >= 0)
        : word === 'A' || word === 'M' || word === '';
    return status === 0 && words.every(isHarmless);
  } catch {
    return false;
  }
}
