import { posix } from 'node:path';
import { expect, it } from 'vitest';
import { cleanPath } from '../../src/base/paths.js';

it('cleans every short path as Node does', () => {
  let paths = [''];
  for (let length = 0; length < 8; length++)
    paths = ['', ...paths.flatMap((path) => [...'a./\\'].map((char) => path + char))];
  const byNode = (path) => posix.normalize(path.replaceAll('\\', '/')).replace(/\/$/, '').replace(/^\.$/, '');
  expect(paths.filter((path) => cleanPath(path) !== byNode(path))).toEqual([]);
});
