import { expect, it } from 'vitest';
import { withoutOurBlocks } from '../../src/install/hook-files.js';
import { cleanLog } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const block = (text) => `# adr-guard:begin\n${text}\n# adr-guard:end\n`;
const CALL = 'adr-guard pre-commit || exit $?';

// Blocks as they stand in users' files. They are spelled out, so that a change to what `init` writes cannot disown them.
const withRefs = (call) => `adr_guard_refs=$([ -t 0 ] || cat)
printf '%s\\n' "$adr_guard_refs" | ${call} || exit $?
# Git gives the pushed refs only once, so hand them on to the rest of this file.
[ -z "$adr_guard_refs" ] || exec <<ADR_GUARD_REFS
$adr_guard_refs
ADR_GUARD_REFS`;
const EARLIER = `# husky takes the place of .git/hooks, so the hook that is there is called from here.
adr_guard_earlier="$(git rev-parse --git-common-dir)/hooks/\${0##*/}"
if [ -x "$adr_guard_earlier" ]; then "$adr_guard_earlier" "$@" || exit $?; fi`;
const started = (how) => `# A git client's PATH may lack Node, so each clone keeps a launcher that knows where it is.
adr_guard_start() {
  adr_guard_launcher="$(git rev-parse --git-common-dir)/adr-guard-launcher/start"
  if [ -f "$adr_guard_launcher" ]; then set -- sh "$adr_guard_launcher" "$@"; fi
  if command -v "$1" >/dev/null; then ADR_GUARD_NEEDS_LAUNCHER=1 "$@"; else (exit 127); fi
  set -- $?
  if [ "$1" != 127 ]; then return "$1"; fi
  echo "adr-guard or Node was not found, so nothing was checked. To get it, ${how}." >&2
}
adr_guard_start ${CALL}`;
const SCRIPT = 'pre-push:\n  scripts:\n    adr-guard.sh:\n      runner: sh\n      use_stdin: true';
const TABLE = '[pre-push.scripts."adr-guard.sh"]\nrunner = "sh"\nuse_stdin = true';
const ENTRY = `- repo: local
  hooks:
    - id: adr-guard-pre-push
      name: adr-guard
      entry: "node_modules/.bin/adr-guard pre-push"
      language: system
      stages: [pre-push]
      always_run: true
      pass_filenames: false
      verbose: true`;

it.each([
  ['hook', CALL],
  ['hook', `# This file was here before adr-guard, and stays after it.\n${CALL}\n${EARLIER}`],
  ['hook', EARLIER],
  ['hook', started("install this project's dependencies, for example with 'npm install'")],
  [
    'hook',
    started(
      "install it from its git URL or tarball (the npm package of that name is another one), then run 'adr-guard init'",
    ),
  ],
  ['.gitattributes', '/pre-commit text eol=lf\n/pre-push text eol=lf\nadr-guard.sh text eol=lf'],
  ['a.yml', ENTRY.replace('node_modules/.bin/adr-guard', 'node web/node_modules/adr-guard/dist/bin.cjs')],
  ['hook', 'yarn --cwd "my app" run adr-guard pre-merge-commit --hooks || exit $?'],
  ['hook', `'a$b/node_modules/.bin/adr-guard' pre-commit || exit $?\r`],
  ['hook', withRefs('web/node_modules/.bin/adr-guard pre-push --hooks "$@"')],
  ['hook', withRefs('"$(command -v /usr/bin/node || echo node)" "/opt/my tools/bin.cjs" pre-receive')],
  ['a.yml', SCRIPT],
  ['a.yml', ENTRY],
  ['a.yml', ENTRY.replace(/".*"/, '"\\"my app/node_modules/.bin/adr-guard\\" pre-push --hooks"')],
  ['a.yml', ENTRY.replaceAll('"', "'").replace('[pre-push]', '[ "pre-push" ]')],
  ['a.yml', 'default_install_hook_types: [pre-commit, pre-merge-commit, pre-push]'],
  ['a.toml', TABLE],
  ['a.toml', 'default_stages = [ "pre-commit", "manual" ]'],
])('takes its own block out of %s: %j', (path, text) => {
  expect(withoutOurBlocks(`# Above\n${block(text)}# Below\n`, path)).toBe('# Above\n# Below\n');
});

it.each([
  ['hook', `${CALL}\nadr-guard verify --drift || exit 1`, 3],
  ['hook', `${CALL}\nadr-guard pre-merge-commit || exit $?`, 3],
  ['hook', `# Ask Kim before you touch adr-guard.\n${CALL}`, 2],
  ['hook', `export ADR_GUARD_DEBUG=1\n${CALL}`, 2],
  ['hook', 'adr-guard pre-commit --strict || exit $?', 2],
  ['hook', 'adr-guard pre-commit || true', 2],
  ['hook', `nice node_modules/.bin/${CALL}`, 2],
  ['hook', `/opt/node_modules/.bin/${CALL}`, 2],
  ['hook', `${CALL} # since May`, 2],
  ['hook', started('ask Kim'), 9],
  ['.gitattributes', '/pre-commit text eol=lf\n/commit-msg text eol=lf', 3],
  ['hook', withRefs('"$(command -v node || echo node)" /opt/bin.cjs pre-receive --strict'), 3],
  ['a.yml', SCRIPT.replace('sh\n', 'bash\n'), 5],
  ['a.yml', ENTRY.replace('pre-push"', 'pre-push --strict"'), 6],
  ['a.yml', ENTRY.replace('[pre-push]', '[pre-push, manual]'), 8],
  ['a.yml', ENTRY.replace('verbose: true', 'verbose: false'), 11],
  ['a.yml', `${ENTRY}\n    - id: adr-guard-drift`, 12],
  ['a.yml', 'default_install_hook_types: [pre-commit, pre-push, commit-msg]', 2],
  ['a.toml', `${TABLE}\ntags = ["adr-guard"]`, 5],
])("refuses to take the team's text out of %s: %j", (path, text, line) => {
  expect(() => withoutOurBlocks(block(text), path)).toThrow(new RegExp(`^line ${line}, .* would be lost`));
});

it.each([
  ['a.yml', SCRIPT, '      skip: [merge]'],
  ['a.yml', ENTRY, '      args: [--strict]'],
  ['a.toml', TABLE, 'skip = ["merge"]'],
  ['a.toml', '[[repos]]\nrepo = "local"', '[[repos.hooks]]'],
])('refuses to leave a setting in %s without its entry %#', (path, text, added) => {
  expect(() => withoutOurBlocks(`${block(text)}${added}\n`, path)).toThrow('which would be removed');
});

it.each([
  ['git', {}, '.git/hooks/pre-push'],
  ['husky', { 'package.json': '{}' }, '.husky/pre-push'],
  ['lefthook', { 'lefthook.yml': '' }, '.lefthook/pre-push/adr-guard.sh'],
  ['pre-commit', { '.pre-commit-config.yaml': 'repos: []\n' }, '.pre-commit-config.yaml'],
  ['prek', { 'prek.toml': '' }, 'prek.toml'],
  ['a server', {}, '../origin.git/hooks/pre-receive'],
])('keeps a flag that was added to the call under %s', (manager, files, path) => {
  const box = repository({ ...cleanLog(), ...files });
  const init = `${manager === 'a server' ? 'cd ../origin.git && ' : ''}adr-guard init`;
  box.run(init);
  const written = box.read(path);
  const edited = written.replace(/\S (?:pre-push(?=[ "])|pre-receive)/, '$& --strict');
  box.write({ [path]: edited });
  for (const command of [init, `${init} --uninstall`]) expect(box.fails(command, 2)).toContain('would be lost');
  expect(box.read(path)).toBe(edited);
  box.write({ [path]: written }).ok(`${init} --uninstall`);
});

it('leaves --hooks on the one hook that it was added to', () => {
  const box = repository();
  box.ok('adr-guard init');
  for (const hook of ['pre-push', 'pre-commit']) {
    box.ok(`adr-guard init --no-hooks && sed -i.was 's/adr-guard ${hook}/& --hooks/' .git/hooks/${hook}`);
    expect(box.json('init').changes).toEqual([]);
  }
});

it("keeps the team's settings on our entry in lefthook's JSON", () => {
  const box = repository({ ...cleanLog(), 'lefthook.json': '{}\n' });
  box.run('adr-guard init');
  box.write({ 'lefthook.json': box.read('lefthook.json').replace('"runner"', '"skip": ["merge"], "runner"') });
  expect(box.fails('adr-guard init --uninstall', 2)).toContain('has settings of yours');
});
