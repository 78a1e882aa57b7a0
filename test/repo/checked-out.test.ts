import { expect, it } from 'vitest';
import { blobId } from '../../src/repo/blob-id.js';
import { checkedOutBlobs } from '../../src/repo/checked-out.js';
import { CLAIMS_2, cleanLog, nygard, pathOf } from '../support/records.js';
import { repository, Sandbox } from '../support/sandbox.js';

const idOf = (text) => blobId(Buffer.from(text));

it('gives a file only where it is the whole blob, and never waits on one', () => {
  const box = new Sandbox().write({ same: 'one', other: 'two', long: 'eleven bytes', 'folder/a': '' });
  box.ok('ln -s same link && mkfifo pipe');
  const read = checkedOutBlobs(box.root, 10);
  const first = read('same', idOf('one'));
  expect(read('long', idOf('eleven bytes'))).toBeUndefined();
  for (const path of ['other', 'link', 'pipe', 'folder', 'gone']) expect(read(path, idOf('one'))).toBeUndefined();
  expect([first, read('other', idOf('two'))].map(String)).toEqual(['one', 'two']);
});

it("reads git's text of a file that it has converted for the disk", () => {
  const attributes = { '.gitattributes': '*.md text working-tree-encoding=UTF-16LE eol=crlf\n' };
  const box = repository({ ...cleanLog(), [pathOf(6)]: nygard(6, CLAIMS_2) });
  const said = box.fails('adr-guard verify --no-cache');
  box.write(attributes).ok('rm -r docs && git checkout -q docs');
  expect(box.read(pathOf(6))).toContain('\r\0\n\0');
  expect(box.fails('adr-guard verify --no-cache')).toBe(said);
});
