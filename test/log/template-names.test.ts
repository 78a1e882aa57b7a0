import { expect, it } from 'vitest';
import { spellingsOf } from '../../src/languages/foreign/phrases.js';
import { isForeignFileName } from '../../src/languages/foreign/titles.js';
import { lexicons } from '../../src/languages/lexicons/all.js';

it("lets every lexicon's name for a template past the quick test that spares the lexicons", () => {
  const names = lexicons().flatMap(({ files }) => spellingsOf(files.template));
  expect(names).toContain('vorlage');
  expect(names.filter((name) => !isForeignFileName('template', name))).toEqual([]);
});
