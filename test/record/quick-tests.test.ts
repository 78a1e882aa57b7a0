import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { LazyPattern } from '../../src/base/lazy-pattern.js';
import { matchesIn } from '../../src/base/patterns.js';
import { MAY_OPEN_WITH_OWNER, OWNER_BEHIND } from '../../src/languages/en/reference-words.js';
import { foreignNames } from '../../src/languages/foreign/names.js';
import { namesOf, spellingsOf, unitsOf } from '../../src/languages/foreign/phrases.js';
import { mentionsRetirement } from '../../src/languages/foreign/small-words.js';
import { isForeignFileName, isForeignQuestion, withoutForeignFiller } from '../../src/languages/foreign/titles.js';
import { lexicons } from '../../src/languages/lexicons/all.js';
import { ADR_ID, idsIn, readId } from '../../src/languages/references.js';
import { readRecordText } from '../../src/record/read.js';
import { MARKDOWN } from '../support/records.js';

vi.mock('../../src/languages/lexicons/all.js', { spy: true });

const textsOf = (pieces: string[]): fc.Arbitrary<string> =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));

it.each(['L', 'LC', 'Lu', 'Ll', 'Lo', 'Lm', 'M', 'N', 'So'])('matches the class %s as Unicode has it', (name) => {
  const characters = [...Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)), '𝐀', '𝟏', '😀'];
  for (const source of [`^\\p{${name}}$`, `^[^\\p{${name}}\\]_]$`, `^[\\p{${name}}\\w]$`])
    for (const flags of ['u', 'iu']) {
      const [ours, full] = [new LazyPattern(source, flags), new RegExp(source, flags)];
      expect(characters.filter((one) => ours.test(one) !== full.test(one))).toEqual([]);
    }
});

it('compiles no Unicode class for English with its usual marks', () => {
  expect(new LazyPattern(String.raw`\p{L}[\p{N}-]`, 'giu').for('“Café” → §2 — ✅').flags).toBe('gi');
});

it('finds the ids that a search with the whole pattern finds', () => {
  const pieces = 'adr|ADR-|adrs |adr-|-|acme-|ſ|x|я|𝐀|12|7|.3|-01-02|\\n| |_|#|abcdefghijklmnopqrstu-'.split('|');
  const whole = new RegExp(ADR_ID, 'giu');
  fc.assert(
    fc.property(textsOf(pieces), (text) => void expect(idsIn(text)).toEqual(matchesIn(text, whole).map(readId))),
    { numRuns: 5000 },
  );
});

it.each([' of the billing repository', '`, 5 and ADR-6 (old), in Acme project', ' (from acme repo)', ' (a/b repo)'])(
  'lets the owner in "%s" past the quick test',
  (after) => expect([OWNER_BEHIND.test(after), MAY_OPEN_WITH_OWNER.test(after)]).toEqual([true, true]),
);

describe('the lexicons', () => {
  it('are asked about each of their own names', () => {
    const names = lexicons().flatMap((lexicon) =>
      lexicon.script ? [] : namesOf(lexicon).flatMap(([, phrases]) => spellingsOf(phrases)),
    );
    expect(names.filter((name) => !foreignNames(unitsOf(name).join(' ')).length)).toEqual([]);
  });

  it('are not loaded for English that shares words with them', () => {
    const prose = 'This is the text of a record, and it is in English with all of the words that we have.';
    const text = [
      '# ADR-3: The queue’s solution ⚠️',
      '**Decision drivers:** cost\n**Category:** storage',
      '| Owner | Size |\n|---|---|\n| Ann | Large |',
      '## Decision\n\nUse a queue.',
      ...['Alternatives', 'References', 'Kampüs documents'].map((heading) => `## ${heading}\n\n${prose}`),
    ].join('\n\n');
    vi.mocked(lexicons).mockClear();
    readRecordText(text, MARKDOWN);
    mentionsRetirement(prose);
    isForeignQuestion('Queue mail — and retry');
    withoutForeignFiller('Queue mail — and retry');
    isForeignFileName('template', 'queue-mail');
    expect(lexicons).not.toHaveBeenCalled();
  });
});

it('starts a global pattern at the beginning of its first text', () => {
  expect(new LazyPattern('q', 'g').exec('q q')?.index).toBe(0);
});
