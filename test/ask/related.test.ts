import { describe, expect, it } from 'vitest';
import { fitBrief } from '../../src/cli/answers/brief.js';
import { brief } from '../../src/engine/ask/brief.js';
import { decisionsFor } from '../../src/engine/ask/decisions-for.js';
import { governing } from '../../src/engine/ask/for-files.js';
import { commitFacts } from '../../src/log/related/commit-facts.js';
import { fittedDecisions } from '../../src/mcp/decisions-for.js';
import { painter } from '../../src/report/colour.js';
import { governedText } from '../../src/report/table.js';
import { runOn } from '../support/memory.js';
import { cleanLog, linkTo, nygard, pathOf, upTo } from '../support/records.js';

const THUMBNAILS = { 'src/media/ThumbnailCompressor.kt': 'class ThumbnailCompressor { fun toAvif() {} }\n' };
const answerFor = async (files, path) => (await governing(runOn(files), [path]))[0];
const relatedTo = async (files, path) => (await answerFor(files, path)).related.map(({ id }) => id);
const reasonsFor = async (files, path) => (await answerFor(files, path)).related.flatMap(({ reasons }) => reasons);
const filesIn = (folder, count, text = '') => Object.fromEntries(upTo(count).map((n) => [`${folder}/f${n}.c`, text]));

describe('words', () => {
  it('suggest a record, and are given as the file spells them', async () => {
    expect(await answerFor({ ...cleanLog(), ...THUMBNAILS }, 'src/media/ThumbnailCompressor.kt')).toEqual({
      path: 'src/media/ThumbnailCompressor.kt',
      decisions: [],
      related: [
        {
          path: pathOf(5),
          id: 'ADR-0005',
          title: 'Compress thumbnails as AVIF',
          status: 'accepted',
          reasons: ['shares "thumbnail" and "avif" with the file'],
        },
      ],
    });
  });

  it('are those of the path for a file that is not written yet', async () => {
    expect(await relatedTo(cleanLog(), 'src/mail/poll_mail.py')).toEqual(['ADR-0002']);
  });

  it.each([
    ['nothing in common', 'src/tax.py', 'def vat(net): return net * RATE\n'],
    ['one word in passing', 'src/tax.py', `# The shop owes it.\n${upTo(30).map((n) => `rate${n} = ${n}\n`)}`],
    ['vendored code', 'vendor/thumbnails/avif.c', 'compress thumbnails as avif'],
    ['a record', pathOf(5), nygard(5)],
  ])('suggest nothing for %s', async (_, path, text) => {
    expect(await relatedTo({ ...cleanLog(), [path]: text }, path)).toEqual([]);
  });

  it.each(['Proposed', 'Rejected', `Superseded by ${linkTo(1)}`])(
    'never suggest a record that is %s',
    async (status) => {
      const files = { ...cleanLog(), ...THUMBNAILS, [pathOf(5)]: nygard(5, { status }) };
      expect(await relatedTo(files, 'src/media/ThumbnailCompressor.kt')).toEqual([]);
    },
  );

  it('do not repeat a decision, and suggest three at most', async () => {
    const alike = upTo(5).map((n) => [pathOf(n), nygard(n, { title: `Compress thumbnails in format v${n}` })]);
    const files = { ...cleanLog(9), ...Object.fromEntries(alike), 'compress_thumbnails.py': '# See ADR-0001.\n' };
    const { decisions, related } = await answerFor(files, 'compress_thumbnails.py');
    expect([decisions, related].map((all) => all.map(({ id }) => id.at(-1)).join(''))).toEqual(['1', '234']);
  });
});

describe('neighbours', () => {
  const CITING = '// See ADR-0003.\n';

  it('suggest what half of them cite, and not what one of many does', async () => {
    const few = { ...cleanLog(), ...filesIn('src', 2, CITING), 'src/x.c': '' };
    expect(await reasonsFor(few, 'src/x.c')).toEqual(['cited in f1.c and f2.c, in the same folder']);
    expect(await relatedTo({ ...few, ...filesIn('src', 9), 'src/y.c': CITING }, 'src/x.c')).toEqual([]);
  });

  it.each(['relay.test.c', 'test_relay.c', 'relayTest.c', 'relay.h'])('suggest what %s cites', async (name) => {
    const files = { ...cleanLog(), ...filesIn('src', 80), 'src/relay.c': '', [`src/${name}`]: CITING };
    expect(await relatedTo(files, 'src/relay.c')).toEqual(['ADR-0003']);
  });

  it('are no pages, and no files of the root', async () => {
    const files = { ...cleanLog(), 'src/README.md': 'See ADR-0003.', 'src/x.c': '', 'a.c': CITING, 'b.c': '' };
    expect([await relatedTo(files, 'src/x.c'), await relatedTo(files, 'b.c')]).toEqual([[], []]);
  });
});

describe("a package's log", () => {
  const OWN = 'apps/till/docs/adr/0001-round-to-cents.md';
  const files = {
    ...cleanLog(),
    [OWN]: nygard(1, { title: 'Round to cents' }),
    'apps/till/x.c': '',
    'apps/web/x.c': '',
  };

  it('is suggested in that package alone, and told apart from the other log', async () => {
    expect((await answerFor(files, 'apps/till/x.c')).related).toMatchObject([
      { path: OWN, folder: 'apps/till/docs/adr', reasons: ['is in the log of apps/till/'] },
    ]);
    expect(await relatedTo(files, 'apps/web/x.c')).toEqual([]);
  });

  it('is in the brief of the package', async () => {
    const { markdown, decisions } = fitBrief(await brief(runOn(files), ['apps/till']), Infinity);
    expect(decisions.map(({ path }) => path)).toEqual([OWN]);
    expect(markdown).toContain('## ADR-0001 (apps/till/docs/adr): Round to cents');
  });
});

describe('a folder that records name', () => {
  const NAMES = { decision: 'It lives in `lib/core/`.' };
  const governorsAmong = async (count, parts) => {
    const log = Object.fromEntries(parts.map((own, order) => [pathOf(order + 1), nygard(order + 1, own)]));
    return (await answerFor({ ...log, ...filesIn('lib/core', count) }, 'lib/core/f1.c')).decisions.length;
  };

  it.each([
    ['a small one', 20, [NAMES, NAMES], 2],
    ['a large one in the Decision of one record', 21, [NAMES, {}], 1],
    [
      'a large one among many paths of a Decision',
      21,
      [{ decision: 'Edit `lib/core/`, `a/b.c`, `a/d.c` and `a/e.c`.' }, {}],
      0,
    ],
    ['a large one that several name', 21, [NAMES, NAMES], 0],
    ['a large one outside the Decision', 21, [{ context: 'See `lib/core/`.' }, {}], 0],
  ])('%s of %i files', async (_, count, parts, expected) => {
    expect(await governorsAmong(count, parts)).toBe(expected);
  });
});

it('says what an empty answer means', async () => {
  const files = { ...cleanLog(), 'tax.py': '' };
  const texts = [
    governedText(await governing(runOn(files), ['tax.py']), painter(false)),
    fitBrief(await brief(runOn(files), ['tax.py']), Infinity).markdown,
    fittedDecisions(await decisionsFor(runOn(files), ['tax.py']), 2000).meaning,
  ];
  expect(texts).toEqual(texts.map(() => expect.stringContaining('An empty answer is not permission')));
});

it('keeps suggestions apart from decisions in a brief', async () => {
  const files = { ...cleanLog(), ...THUMBNAILS, 'src/media/a.kt': '// See ADR-0003.\n' };
  const { markdown, decisions, related } = fitBrief(await brief(runOn(files), ['src/media']), Infinity);
  expect(markdown).toMatch(/1 of 5 decisions.*## ADR-0003.*\n# Suggestions\n.*## ADR-0005.*Suggested for `src/s);
  expect([decisions, related]).toMatchObject([[{ id: 'ADR-0003' }], [{ id: 'ADR-0005', shown: 'full' }]]);
});

it('fits the answer for an agent in its budget, and names what it leaves out', async () => {
  const scoped = upTo(9).map((n) => [
    pathOf(n),
    `---\nscope: src/**\n---\n${nygard(n, { decision: 'So. '.repeat(90) })}`,
  ]);
  const answer = fittedDecisions(await decisionsFor(runOn(Object.fromEntries(scoped)), ['src/a.c']), 3000);
  expect(JSON.stringify(answer).length).toBeLessThan(3000);
  expect([answer.decisions.length, answer.omitted, answer.more.length]).toEqual([4, { decisions: 5 }, 5]);
});

it('takes a file for moved if the commit deletes one with its content or its name', () => {
  const files = (...paths) => paths.map((path) => ({ path, content: path.endsWith('.go') ? 'same' : '' }));
  const added = files('b/x/i.c', 'b/y/i.c', 'b/n.c', 'new.go');
  const { moved, ...facts } = commitFacts(
    { added, changed: [], deleted: files('a/x/i.c', 'a/y/i.c', 'e.c', 'old.go') },
    [],
  );
  expect([facts.added, moved.map(String)]).toEqual([
    ['b/n.c'],
    ['a/x/i.c,b/x/i.c', 'a/y/i.c,b/y/i.c', 'old.go,new.go'],
  ]);
});

it('gives the advice of a deprecated record that a file cites', async () => {
  const advice = 'New code should take its mail from the gateway.';
  const files = {
    ...cleanLog(),
    [pathOf(2)]: nygard(2, { status: `Deprecated\n\n${advice}` }),
    'a.c': '// See ADR-0002.\n',
  };
  const texts = [
    governedText(await governing(runOn(files), ['a.c']), painter(false)),
    fitBrief(await brief(runOn(files), ['a.c']), Infinity).markdown,
    fittedDecisions(await decisionsFor(runOn(files), ['a.c']), 2000).deprecated[0].advice.text,
  ];
  expect(texts).toEqual(texts.map(() => expect.stringContaining(advice)));
});
