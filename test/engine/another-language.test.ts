import { expect, it, vi } from 'vitest';
import { findingsOf, listingOf } from '../support/memory.js';

// A made-up language, merged in as the registry merges real ones.
vi.mock('../../src/languages/registry.js', async (original) => {
  const { WORDS, merged } = await original();
  const statuses = { ...WORDS.statuses, accepted: ['jesita'], rejected: ['neita, forjetita'] };
  const standard = [
    ['status', /^stato$/],
    ['decision', /^decido$/],
  ];
  return { WORDS: merged(WORDS, { ...WORDS, statuses, sections: { ...WORDS.sections, standard } }) };
});

const record = (number, status, decision) => ({
  [`adr/000${number}-posto.md`]: `# ${number}. Poŝto\n\n## Stato\n\n${status}\n\n## Decido\n\n${decision}`,
});

it('reads the sections and statuses of a lexicon beside the English ones', async () => {
  const files = { ...record(1, 'Jesita', 'Jes.'), ...record(2, 'Forjetita', ''), ...record(3, 'Proposed', 'Jes.') };
  expect((await listingOf(files)).records.map(({ status }) => status)).toEqual(['accepted', 'rejected', 'proposed']);
  expect(await findingsOf(files)).toEqual(['warning empty-section']);
});
