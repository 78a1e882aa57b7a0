import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { catchUserError } from '../../src/base/errors.js';
import { applyChanges, recover } from '../../src/repo/apply/apply.js';
import { Journal } from '../../src/repo/apply/journal.js';
import { acquireLock } from '../../src/repo/apply/lock.js';
import { Ticket } from '../../src/repo/apply/ticket.js';
import { removeFolder } from '../../src/repo/busy-files.js';
import { EditDraft } from '../../src/repo/draft.js';
import { openWorkTree } from '../../src/repo/work-tree.js';
import { Sandbox } from '../support/sandbox.js';

/** `refuse` gives the code with which a call is to fail. */
const system = vi.hoisted(() => ({ refuse: (_call, ..._paths) => undefined }));

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const refusing = (call) => [
    call,
    (...args) => {
      const code = system.refuse(call, ...args.map(String));
      if (code) throw Object.assign(new Error(code), { code, path: args[0] });
      return fs[call](...args);
    },
  ];
  return { ...fs, ...Object.fromEntries(['renameSync', 'unlinkSync', 'readFileSync'].map(refusing)) };
});

afterEach(() => {
  system.refuse = () => undefined;
  vi.restoreAllMocks();
});

describe('a file that another program holds open', () => {
  function drafted(platform = 'win32') {
    const box = new Sandbox().write({ 'a.md': 'A', 'b.md': 'B', 'c.md': 'C' });
    const draft = new EditDraft(openWorkTree({ root: box.root }));
    for (const path of ['a.md', 'b.md']) draft.edit(path, () => 'edited');
    draft.move('c.md', 'd.md');
    const changes = draft.changes();
    vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
    const pauses = vi.spyOn(Atomics, 'wait').mockReturnValue('timed-out');
    const notes = [];
    const site = { root: box.root, journal: new Journal(join(box.base, 'journal')), say: (note) => notes.push(note) };
    const files = () => Object.fromEntries(readdirSync(box.root).map((name) => [name, box.read(name)]));
    return { box, site, notes, pauses, files, apply: () => catchUserError(() => applyChanges(site, changes)) };
  }
  const hold = (name, code, isHeld = () => true) => {
    system.refuse = (call, ...paths) =>
      call === 'renameSync' && paths.some((path) => basename(path) === name) && isHeld() && code;
  };
  const BEFORE = { 'a.md': 'A', 'b.md': 'B', 'c.md': 'C' };
  const AFTER = { 'a.md': 'edited', 'b.md': 'edited', 'd.md': 'C' };

  it.each([
    ['b.md', 'EPERM', 'win32'],
    ['c.md', 'EBUSY', 'win32'],
    ['b.md', 'EBUSY', 'darwin'],
  ])('is edited once it is let go: %s, %s on %s', (name, code, platform) => {
    const { apply, files, pauses } = drafted(platform);
    hold(name, code, () => pauses.mock.calls.length < 3);
    expect([apply(), files(), pauses.mock.calls.length]).toEqual([undefined, AFTER, 3]);
  });

  it.each([
    ['b.md', 'EPERM', 'another program has it open, or you may not change it'],
    ['c.md', 'EBUSY', 'another program has it open'],
  ])('is named if it stays open, and nothing is left behind: %s', (name, code, cause) => {
    const { apply, files } = drafted();
    hold(name, code);
    expect(apply()).toMatchObject({
      message: `cannot write ${name}: ${cause}, so nothing was changed`,
      help: 'close the program that has it open, and run this again',
    });
    expect(files()).toEqual(BEFORE);
  });

  it('keeps what that program saves meanwhile', () => {
    const { box, apply, files, pauses } = drafted();
    pauses.mockImplementation(() => box.write({ 'b.md': 'saved' }));
    hold('b.md', 'EPERM', () => pauses.mock.calls.length < 1);
    expect(apply().message).toBe('b.md changed while adr-guard was working, so nothing was changed');
    expect(files()).toEqual({ ...BEFORE, 'b.md': 'saved' });
  });

  it('is not what a refusal means on other systems', () => {
    const { apply, pauses } = drafted('linux');
    hold('b.md', 'EPERM');
    expect(apply().message).toBe('cannot write b.md: permission denied, so nothing was changed');
    expect(pauses).not.toHaveBeenCalled();
  });

  it('does not fail the edit if it is only a backup, which the next edit removes', () => {
    const { apply, files, notes, site } = drafted();
    system.refuse = (call, path) => call === 'unlinkSync' && path.endsWith('-0.bak') && 'EBUSY';
    expect(apply()).toBeUndefined();
    expect(notes).toEqual([
      expect.stringMatching(/^cannot remove \.adr-guard-\w+-0\.bak, .*: another program has it open$/),
    ]);
    system.refuse = () => undefined;
    recover(site);
    expect(files()).toEqual(AFTER);
  });
});

it('removes a folder whatever its name, and not what a link in it leads to', () => {
  const box = new Sandbox().write({ '決定/a/b.md': '', 'kept/c.md': '' });
  symlinkSync(join(box.root, 'kept'), join(box.root, '決定/link'), 'junction');
  for (const name of ['決定', 'none']) removeFolder(join(box.root, name));
  expect([readdirSync(box.root), box.has('kept/c.md')]).toEqual([['kept'], true]);
});

describe('the lock, without /proc', () => {
  /** An old ticket, of a process that runs until it is killed. */
  function heldLock() {
    system.refuse = (call, path) => call === 'readFileSync' && path.startsWith('/proc/') && 'ENOENT';
    const box = new Sandbox();
    const holder = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
    onTestFinished(() => holder.kill());
    const prefix = join(box.root, 'lock');
    const ticket = new Ticket(`${prefix}.1`).file.replace(/\d+\.0$/, `${holder.pid}.0`);
    box.write({ [basename(ticket)]: '' });
    utimesSync(ticket, 1, 1);
    return { holder, prefix, ticket };
  }

  it('stays with a live holder however old, and is freed when that dies', async () => {
    const { holder, prefix, ticket } = heldLock();
    let lock = Promise.resolve(() => {});
    const waiting = new Promise((say) => {
      lock = acquireLock(prefix, { interrupt: new AbortController().signal, say });
    });
    expect(await Promise.race([waiting, lock])).toBe('waiting for another edit of this clone to end');
    holder.kill('SIGKILL');
    await once(holder, 'exit');
    (await lock)();
    expect(existsSync(ticket)).toBe(false);
  });

  it.runIf(['win32', 'darwin'].includes(process.platform))('is freed when another process has the id', async () => {
    const box = new Sandbox();
    const dead = new Ticket(join(box.root, 'lock.1')).file;
    box.write({ [basename(dead)]: 'held' });
    (await acquireLock(join(box.root, 'lock')))();
    expect(readdirSync(box.root)).toEqual([]);
  });
});
