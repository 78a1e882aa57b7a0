import { describe, expect, it } from 'vitest';
import { findingsOf, listingOf, logsOf } from '../support/memory.js';

const RECORD = '# Queue outgoing mail\n\nStatus: Accepted\n\n## Context\n\nLate.\n\n## Decision\n\nQueue.\n';
const filesAt = (...paths) => Object.fromEntries(paths.map((path) => [path, RECORD]));
const recordsOf = async (files, config = {}) => (await listingOf(files, config)).records.map(({ path }) => path);
const errorsOf = async (files, config = {}) =>
  (await findingsOf(files, config)).filter((finding) => finding.startsWith('error'));

describe('finding logs', () => {
  it.each([
    'adr/0001-a.md',
    'services/mail/Docs/ADRs/0001-a.md',
    '.decisions/0001-a.md',
    'docs/architectural-decision-records/001-a.markdown',
    'docs/architecture/ADR-001-a.md',
    'docs/design/adr-001-a.md',
    '0001-a.md',
    'adr/0001-a/README.md',
    'adr/queue-mail.md',
    'adr/0007-choose-a-template-engine.md',
  ])('finds %s', async (path) => {
    expect(await recordsOf(filesAt(path))).toEqual([path]);
  });

  it.each([
    'test/fixtures/adr/0002-a.md',
    'vendor/lib/docs/adr/0002-a.md',
    '_site/adr/0002-a.md',
    'build/docs/adr/0002-a.md',
    'blog/2024-01-01-a.md',
    'adr/README.md',
    'adr/0000-template.md',
    'adr/0000-index.md',
    'adr/adr-template.md',
    'adr/templates/0002-short.md',
    'adr/assets/notes.md',
    'adr/REVIEW-ADR-1-a.md',
    'adr/DESIGN-REVIEW-mail.md',
    'adr/0001-a.fr.md',
    'adr/ja/0001-b.md',
    'adr/0001-a-appendix.md',
    'adr/0001-a/01-benchmark.md',
  ])('leaves out %s', async (path) => {
    expect(await recordsOf(filesAt('adr/0001-a.md', path))).toEqual(['adr/0001-a.md']);
  });

  it('reports a broken record in a log with no numbers', async () => {
    expect(
      await errorsOf({ ...filesAt('adr/mail.md'), 'adr/cache.md': '<<<<<<< ours\n=======\n>>>>>>> theirs\n' }),
    ).toEqual(['error unreadable-record']);
  });

  it('does not take numbered chapters for records', async () => {
    expect(
      await recordsOf({
        'docs/architecture/01-goals.md': '# Goals\n\nSell.',
        'docs/architecture/03-context.md': '# Context\n\nShop.',
      }),
    ).toEqual([]);
  });

  it('follows .adr-dir, dirs and ignore', async () => {
    const files = filesAt('notes/0001-a.md', 'adr/0001-a.md', 'adr/drafts/0002-b.md');
    expect(await recordsOf({ ...files, '.adr-dir': 'notes\n' })).toEqual([
      'adr/0001-a.md',
      'adr/drafts/0002-b.md',
      'notes/0001-a.md',
    ]);
    expect(await recordsOf(files, { dirs: ['./notes/'] })).toEqual(['notes/0001-a.md']);
    expect(await recordsOf(files, { ignore: ['drafts'] })).toEqual(['adr/0001-a.md']);
  });

  it.each(['_superseded', 'Superceded', 'superseeded'])('takes a missing status from the folder %s', async (folder) => {
    expect((await listingOf({ [`adr/${folder}/2024-01-01-a.md`]: '# Poll for mail' })).records[0]).toMatchObject({
      status: 'superseded',
      number: null,
    });
  });
});

describe('numbering', () => {
  it.each([
    [['a/adr/0001-a.md', 'b/adr/0001-b.md']],
    [['adr/web/0001-a.md', 'adr/api/0001-b.md']],
    [['adr/SHOP-ADR-0003-a.md', 'adr/SHOP-ADR-Mail-0003-b.md']],
    [['adr/0003-a.md', 'adr/0003a-b.md']],
    [['adr/20240101-a.md', 'adr/20240101-b.md']],
    [['adr/3-tiers.md', 'adr/3-replicas.md', 'adr/a.md', 'adr/b.md', 'adr/c.md']],
  ])('sees no collision in %j', async (paths) => {
    expect(await recordsOf(filesAt(...paths))).toHaveLength(paths.length);
    expect(await errorsOf(filesAt(...paths))).toEqual([]);
  });

  it.each([
    [['adr/0003-a.md', 'adr/003-b.md']],
    [['adr/0001-a.md', 'adr/web/0002-b.md', 'adr/web/0003-c.md', 'adr/api/0003-d.md']],
    [['adr/accepted/0001-a.md', 'adr/proposed/0001-b.md']],
  ])('sees one in %j', async (paths) => {
    expect(await errorsOf(filesAt(...paths))).toEqual(['error duplicate-number']);
  });

  it('lets a letter in the heading tell two holders apart', async () => {
    expect(await errorsOf({ 'adr/003-a.md': '# ADR-003a: Poll', 'adr/003-b.md': '# ADR-003b: Queue' })).toEqual([]);
  });

  it('keeps the numbers of ignored files and of other formats', async () => {
    const files = {
      'adr/0001-a.org': '* A',
      'adr/0002-b.md': RECORD,
      'adr/0003-c.md': `${RECORD}\nThis supersedes ADR-1 and ADR-2.`,
    };
    expect(await findingsOf(files, { ignore: ['0002-*'] })).toEqual([]);
  });
});

describe('why a file is no record', () => {
  const log = filesAt('adr/0001-a.md', 'adr/0002-b.md', 'adr/0003-c.md');
  const PAGE = '# Some words\n\nNothing is decided here.\n';

  it.each([
    ['src/main.ts', PAGE, 'not in a supported markup'],
    ['adr/0004-d.pdf', PAGE, 'not in a supported markup'],
    ['adr/0000-template.md', RECORD, 'it is a template'],
    ['adr/0004-template.md', PAGE, 'a template that is not filled in'],
    ['adr/CONTRIBUTING.md', RECORD, 'a standard project file'],
    ['adr/assets/0004-d.md', RECORD, 'a folder of attachments'],
    ['docs/architecture/generated/0004-d.md', RECORD, 'a folder of generated pages'],
    ['adr/0001-a/notes.md', RECORD, "an attachment in a record's own folder"],
    ['adr/REVIEW-ADR-1-a.md', RECORD, 'a page about a record'],
    ['adr/0001-a.fr.md', RECORD, 'a translation of adr/0001-a.md'],
    ['adr/0002-b-appendix.md', PAGE, 'a supplement to adr/0002-b.md'],
    ['adr/glossary.md', PAGE, 'its name has no number'],
    ['lib/vendor/x/adr/0001-a.md', RECORD, 'in vendor/, which by its name holds vendored code'],
    ['Pods/Kit/adr/0001-a.md', RECORD, 'in Pods/, which by its name holds vendored code'],
    ['_site/adr/0001-a.md', RECORD, 'in _site/, which by its name holds a build'],
    ['test/adr/0001-a.md', RECORD, 'in test/, which by its name holds tests'],
    ['examples/adr/0001-a.md', RECORD, 'examples/adr/ looks like build output or an example'],
    ['docs/guide.md', RECORD, 'outside every folder that is named for decisions'],
    ['docs/README.md', PAGE, 'its folder contains no records'],
    ['architecture/001-overview.md', PAGE, 'does not read like a log'],
    ['adr/0004-d.md', RECORD, 'the config ignores it', { ignore: ['adr/0004-*'] }],
    ['decisions/0001-a.md', RECORD, 'outside the folders that `dirs`', { dirs: ['adr'] }],
  ])('%s', async (path, text, reason, config = undefined) => {
    const logs = await logsOf({ ...log, [path]: text }, config);
    expect(logs.records.map((record) => record.path)).toEqual(Object.keys(log));
    expect(logs.whyLeftOut(path)).toContain(reason);
    expect(logs.records.map((record) => logs.whyLeftOut(record.path))).toEqual([undefined, undefined, undefined]);
  });

  it('names the record that a translation belongs to, and not another translation', async () => {
    const logs = await logsOf({ ...log, 'adr/0001-a.fr.md': RECORD, 'adr/ja/0001-a.md': RECORD });
    expect(logs.whyLeftOut('adr/ja/0001-a.md')).toBe('it is a translation of adr/0001-a.md');
  });

  it('still finds a log in a folder that only its code is passed over in', async () => {
    expect(await recordsOf(filesAt('packages/golden/adr/0001-a.md'))).toEqual(['packages/golden/adr/0001-a.md']);
  });
});

it('finds the templates and the records among the numbered pages of a folder that is no log', async () => {
  const record = '# Use queues\n\n## Status\n\nAccepted\n\n## Context\n\nLoad.\n\n## Decision\n\nQueues.\n';
  const pages = ['0-a', '0000-template', '0001-intro', '0002-template', '9999-template', 'ADR-0001-queues'];
  const logs = await logsOf(Object.fromEntries(pages.map((name) => [`wiki/${name}.md`, record])));
  expect(logs.templates).toEqual(['wiki/0000-template.md', 'wiki/9999-template.md']);
  expect(logs.records.map(({ path }) => path)).toEqual(['wiki/ADR-0001-queues.md']);
});

describe('a letter that stands apart from the number', () => {
  const headed = (heading) => RECORD.replace('Queue outgoing mail', heading);

  it.each(['ADR 0007-%: Mail', '0007-% · Mail', 'ADR-0007-% - Mail'])('is part of the id in "%s"', async (heading) => {
    const files = ['A', 'B'].map((letter) => [
      `adr/0007-${letter.toLowerCase()}-mail.md`,
      headed(heading.replace('%', letter)),
    ]);
    expect(await errorsOf(Object.fromEntries(files))).toEqual([]);
  });

  it.each([
    ['a-mail-queue', 'A mail queue'],
    ['a-b-tests', 'A/B tests'],
    ['b-tree-index', 'B-tree index'],
  ])('is a word in %s', async (slug, title) => {
    const files = {
      [`adr/0007-${slug}.md`]: headed(`ADR 0007: ${title}`),
      'adr/0007-cash.md': headed('ADR 0007: Cash'),
    };
    expect(await errorsOf(files)).toEqual(['error duplicate-number']);
  });
});
