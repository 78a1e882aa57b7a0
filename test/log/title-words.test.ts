import { expect, it } from 'vitest';
import { titleWords } from '../../src/log/title-words.js';

it('splits at a sign in the same way, whether or not the title has a letter outside ASCII', () => {
  const codes = [...Array(0x2400).keys(), 0xe000, 0xe001];
  const differing = codes.filter((code) => {
    const title = `cache${String.fromCharCode(code)}queue`;
    return titleWords(`${title} ж`).join() !== [...titleWords(title), 'ж'].join();
  });
  expect(differing).toEqual([]);
});
