import { expect, it } from 'vitest';
import { cleanLog, nygard } from '../support/records.js';
import { repository } from '../support/sandbox.js';

const SECRET = 'docs/adr/0006-plan.md';

function withEncrypted(pattern) {
  const box = repository({ ...cleanLog(), '.gitattributes': `${pattern} filter=vault\n` });
  box.ok("git config filter.vault.clean base64 && git config filter.vault.smudge 'base64 -d'");
  return box.write({ [SECRET]: nygard(6, { title: 'Buy the Zebra company' }) }).save();
}

it('copies no encrypted title into a clear record or index', () => {
  const box = withEncrypted('docs/adr/0006-*');
  box.ok(
    'adr-guard index --write && adr-guard supersede 2 --by 6 && adr-guard amend 3 --by 6 && adr-guard verify --strict',
  );
  expect(box.ok('grep -rl Zebra docs')).toBe(`${SECRET}\n`);
});

it('writes the title where the index is encrypted too', () => {
  const box = withEncrypted('docs/adr/[0R]*[nE].md');
  box.ok('adr-guard index --write');
  expect(box.read('docs/adr/README.md')).toContain('Buy the Zebra company');
});

it('refuses to renumber a record out from under its filter', () => {
  const box = withEncrypted('docs/adr/0006-*');
  expect(box.fails('adr-guard renumber 6', 2)).toContain('would commit docs/adr/0007-plan.md unencrypted');
  expect(box.ok('git status --porcelain')).toBe('');
});

it.each([SECRET, '*-plan.md'])('renumbers a record that %s goes on covering', (pattern) => {
  const attribute = withEncrypted(pattern).ok('adr-guard renumber 6 && git check-attr filter docs/adr/0007-plan.md');
  expect(attribute).toContain('filter: vault');
});
