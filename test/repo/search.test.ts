import { expect, it } from 'vitest';
import { searchGit } from '../../src/repo/git/search.js';
import { repository } from '../support/sandbox.js';

it('finds each word in any case, as plain text, and every UTF-16 file', () => {
  const words = ['adr', '-a-queue', '-c++', '-', '_a_queue', '_b', '.log', 'use (v2) of the queue', 'größe', 'a|b'];
  const holders = Object.fromEntries(words.map((word, at) => [`${at}`, `x${word.replace('a', 'A')}x\n`]));
  const { root, env } = repository({ ...holders, none: 'a b xlog c\n', wide: Buffer.from('\ufeffx', 'utf16le') });
  const found = (some) => searchGit({ root, env }, some).paths;
  expect(found(words)).toEqual([...Object.keys(holders), 'wide']);
  expect(found(['-a-queue', '-c++', '_a_queue', '_b'])).toEqual(['1', '2', '4', '5', 'wide']);
});
