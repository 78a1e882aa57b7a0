import { expect, it, onTestFinished, vi } from 'vitest';
import { needsToRun, needsToWrite } from './support/needs.js';

const run = (command) => () => needsToRun(command);
const write =
  (...paths) =>
  () => {
    const spellings = new Map();
    for (const path of paths) needsToWrite(path, spellings);
  };

it.for([
  ['win32', 'symbolic links', run('ln -sf a b')],
  ['win32', 'file modes', run('chmod -x hook')],
  ['win32', 'names that Windows forbids', write('adr/why?.md')],
  ['win32', 'names that Windows forbids', write('aux/a.md')],
  ['win32', 'nothing', run('chmod +x hook && git add --chmod=-x hook && ln a b')],
  ['win32', 'nothing', write('../home/.gitconfig', 'adr/größe.md')],
  ['darwin', 'GNU tools', run('sed -i s/a/b/ page')],
  ['darwin', 'names that differ only in case', write('ADR/a.md', 'adr/b.md')],
  ['darwin', 'names kept byte for byte', write('größe.md'.normalize('NFD'))],
  ['darwin', 'nothing', run('ln -s a b && sed -i.was s/a/b/ page')],
  ['linux', 'nothing', run('mkfifo pipe; cat /proc/1/stat')],
])('on %s, skips a test for %s', ([system, need, act], context) => {
  vi.stubEnv('SKIP_AS', system);
  onTestFinished(() => vi.unstubAllEnvs());
  const skip = vi.spyOn(context, 'skip').mockReturnValue(undefined);
  act();
  expect(skip.mock.calls).toEqual(need === 'nothing' ? [] : [[`needs ${need}`]]);
});
