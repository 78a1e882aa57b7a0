import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { pastedPath } from '../src/base/pasted-path.js';
import { pasteableCommand } from '../src/cli/runner.js';
import { findProgram, systemFolders } from '../src/repo/programs.js';
import { Sandbox } from './support/sandbox.js';

const EVERYWHERE = [
  ['docs/0002-mail.md', 'docs/0002-mail.md'],
  ['docs/cafe\u0301.md', 'docs/cafe\u0301.md'],
  ["docs/2 Ann's (old) mail.md", `"docs/2 Ann's (old) mail.md"`],
  ['docs/R&D/C#;[1],^~{a}.md', '"docs/R&D/C#;[1],^~{a}.md"'],
  ['@shop/adr', '"@shop/adr"'],
  ['=ls', '"=ls"'],
  ['docs/$HOME & co.md', 'docs/"$"HOME" & "co.md'],
  ['0002-%PATH%-$', '0002"-%"PATH"%-$"'],
];
/** What cmd leaves in single quotes, and so cannot find. */
const BUT_IN_CMD = ['docs/yes!no.md', 'a`echo b`.md', 'a$(echo b)&echo c', 'a$$b', 'a\u201c;echo b;\u201d', "a'!'\\"];
/** No file on Windows has these names. */
const IN_BASH = ['a"&echo b&".md', 'a"&echo b', 'a\necho b'];

const ARGUMENTS = {
  bash: ['-c'],
  zsh: ['-c'],
  pwsh: ['-NoProfile', '-Command'],
  cmd: ['/d', '/s', '/c'],
};

it.each([...EVERYWHERE, ['-1.md', './-1.md'], ['$a', './"$"a']])('writes %j as %s', (path, pasted) => {
  expect(pastedPath(path)).toBe(pasted);
});

describe.each(Object.keys(ARGUMENTS))('pasted into %s, where that is installed', (name) => {
  const shell = findProgram(name, systemFolders(process.env));
  const received = (paths) => {
    const box = new Sandbox().write({ 'show.cjs': 'console.log(JSON.stringify(process.argv.slice(2)))' });
    const line = `node show.cjs ${paths.map(pastedPath).join(' ')}`;
    const options = { cwd: box.root, encoding: 'utf8', windowsVerbatimArguments: name === 'cmd' };
    return JSON.parse(spawnSync(shell, [...ARGUMENTS[name], name === 'cmd' ? `"${line}"` : line], options).stdout);
  };
  const unnamed = { pwsh: IN_BASH, cmd: [...BUT_IN_CMD, ...IN_BASH] }[name] ?? [];
  const all = [...EVERYWHERE.map(([path]) => path), ...BUT_IN_CMD, ...IN_BASH];

  it.skipIf(!shell)('a path arrives as it is, or at least as one argument', () => {
    expect(received(all)).toEqual(all.map((path) => (unnamed.includes(path) ? expect.any(String) : path)));
  });
});

it('puts `node` in front of the program on Windows, where no runner would find it', () => {
  const { root } = new Sandbox();
  vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => vi.restoreAllMocks());
  const bin = join(root, 'web app/node_modules/adr-guard/dist/bin.cjs');
  expect(pasteableCommand(bin, root)).toBe('node "web app/node_modules/adr-guard/dist/bin.cjs"');
  expect(pasteableCommand(bin, join(root, 'docs'))).toBe(`node ${pastedPath(bin.replaceAll('\\', '/'))}`);
  expect(pasteableCommand(bin, join(root, 'web app/src'))).toBe('npx --no adr-guard');
});
