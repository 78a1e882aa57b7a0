import fc from 'fast-check';
import { expect, it } from 'vitest';
import { encodeLike } from '../src/base/codecs.js';
import { decode } from '../src/base/encoding.js';
import { readRecord } from '../src/record/read.js';
import { parseConfigText } from '../src/repo/config/load.js';
import { toSettings } from '../src/repo/config/schema.js';
import { parsePushedRefs } from '../src/repo/git/pushed-refs.js';
import { verdictsOf } from './support/memory.js';
import { cleanLog, MARKDOWN, pathOf } from './support/records.js';
import { piecesOf, soup } from './support/soup.js';
import { STATUS_FORMS } from './support/status-forms.js';
import { WORDINGS } from './support/wordings.js';

/** The value, or `refused` for the one kind of error that a user may see. */
function orRefusal(compute) {
  try {
    return compute();
  } catch (error) {
    if (error.name !== 'UserError') throw error;
    return 'refused';
  }
}

it('decodes any bytes without loss, and reads them as a record', () => {
  fc.assert(
    fc.property(
      fc.constantFrom([], [0xff, 0xfe], [0xfe, 0xff], [0xef, 0xbb, 0xbf]),
      fc.uint8Array({ maxLength: 200 }),
      (mark, rest) => {
        const bytes = Buffer.from([...mark, ...rest]);
        const decoded = decode(bytes);
        if (!decoded) expect(readRecord(bytes, MARKDOWN).unreadable.text).toMatch(/not text/);
        // After a byte-order mark, bytes that break its encoding are replaced, and an edit refuses the file.
        else if (!mark.length || !decoded.text.includes('\uFFFD'))
          expect(encodeLike(decoded.text, bytes)).toEqual(bytes);
      },
    ),
  );
});

it('places every finding of any markup within its file', () => {
  const pieces = piecesOf([
    ...Object.values(STATUS_FORMS).map((form) => form('Superseded by ADR-3')),
    ...WORDINGS.map(([, , text]) => text),
  ]);
  return fc.assert(
    fc.asyncProperty(soup(pieces, ''), soup(pieces, ' '), async (tight, spaced) => {
      const files = { ...cleanLog(3), [pathOf(4)]: tight, [pathOf(5)]: spaced, 'docs/adr/README.md': tight };
      for (const { at } of await verdictsOf(files)) {
        expect(at.line ?? 1).toBeGreaterThan(0);
        expect(at.line ?? 1).toBeLessThanOrEqual(files[at.path].split(/\r\n|\r|\n/).length);
      }
    }),
  );
});

it('never blocks on a sentence that begins by denying the verb', () => {
  const tail = soup(
    piecesOf(WORDINGS.map(([, , text]) => text)).filter(
      (piece) => /^\w+$/.test(piece) && !/super|replac|obsol/i.test(piece),
    ),
    ' ',
  );
  return fc.assert(
    fc.asyncProperty(
      fc.constantFrom('does not', 'never will', 'may', 'cannot', 'is not meant to'),
      tail,
      async (denial, words) => {
        const text = `# 4. Queue mail\n\nStatus: Accepted\n\nThis ADR ${denial} supersede ADR-2 ${words.replaceAll('\0', '')}`;
        expect(
          (await verdictsOf({ ...cleanLog(3), [pathOf(4)]: text })).filter(({ severity }) => severity === 'error'),
        ).toEqual([]);
      },
    ),
  );
});

it('gives settings or a refusal for any config', () => {
  const keys = [
    'dirs',
    'ignore',
    'rules',
    'hooks',
    'before',
    'run',
    'on',
    'preCreate',
    'minLength',
    'statuses',
    '__proto__',
    'constructor',
  ];
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.jsonValue({ maxDepth: 0 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom(...keys), tie('value'), { maxKeys: 2 }),
    ),
  }));
  const text = fc.oneof(
    value.map((config) => JSON.stringify(config)),
    soup([...keys, ':', ' ', '\n', '- ', '[', ']', '{', '}', '"', ',', '&a', '*a', '!!js', '//'], ''),
  );
  fc.assert(
    fc.property(text, fc.constantFrom('c.json', 'c.yaml'), (written, file) => {
      const settings = orRefusal(() => toSettings(parseConfigText(written, file), file));
      expect(settings === 'refused' || settings.file === file).toBe(true);
    }),
  );
});

it('gives object ids or a refusal for any pre-push input', () => {
  fc.assert(
    fc.property(
      soup(['refs/heads/x', 'a'.repeat(40), '0'.repeat(40), 'b'.repeat(64), '--all', '\n', '(delete)'], ' '),
      (input) => {
        const refs = orRefusal(() => parsePushedRefs(input));
        expect(refs === 'refused' || refs.every(({ local }) => /^[ab]+$/.test(local))).toBe(true);
      },
    ),
  );
});
