import { describe, expect, it } from 'vitest';
import { parseName } from '../../src/languages/record-name.js';
import { isImpossibleDate } from '../../src/record/dates.js';
import { readRecord, readRecordText } from '../../src/record/read.js';
import { MARKDOWN } from '../support/records.js';

describe('titles', () => {
  it.each([
    ['# Queue mail', 'Queue mail', undefined],
    ['# 12. Queue mail', 'Queue mail', 12],
    ['# ADR-0012: Queue mail', 'Queue mail', 12],
    ['# ADR 012 — Queue *mail*', 'Queue mail', 12],
    ['# 📝 ADR012 Queue `mail`', 'Queue mail', 12],
    ['# SHOP-ADR-Mail-0012: Queue mail', 'Queue mail', 12],
    ['# Architecture Decision Record: Queue mail', 'Queue mail', undefined],
    ['<!-- lint off -->\n![build](b.svg)\n\nQueue mail\n==========', 'Queue mail', undefined],
    ['---\n# a comment\ntitle: "Queue: mail"\n---\n\n## Context', 'Queue: mail', undefined],
    ['# ADR-12\n\n## Title\n\nQueue mail', 'Queue mail', 12],
    ['# 2025: the year of queues', '2025: the year of queues', undefined],
    ['# SHOP-481: Queue mail', 'SHOP-481: Queue mail', undefined],
    ['# 99.9% of mail is queued', '99.9% of mail is queued', undefined],
    ['# Revisit ADR-4: queues', 'Revisit ADR-4: queues', undefined],
    ['# 12. Очередь писем', 'Очередь писем', 12],
  ])('%j', (text, title, number) => {
    const facts = readRecordText(text, MARKDOWN);
    expect([facts.title, facts.headingId?.number]).toEqual([title, number]);
  });
});

it.each([
  ['0012-mail.md', 12, ''],
  ['adr-012-mail.markdown', 12, ''],
  ['ADR012.mdx', 12, ''],
  ['SHOP-ADR-Mail-0012-x.MD', 12, 'shop-mail'],
  ['0012b-mail.md', 12, ''],
  ['2024-03-04-mail.md', null, ''],
  ['20240304-mail.md', null, ''],
  ['mail.md', null, ''],
])('the name %s has the number %s', (name, number, series) => {
  expect(parseName(name)).toMatchObject({ number, series });
});

it('accepts any spelling of a real date, and no impossible one', () => {
  const real = [
    '2024-02-29',
    '01/02/2024',
    '31.12.2024',
    '12/31/24',
    '3rd March 2024',
    'Mar 3, 2024',
    '2024-Nov-09',
    '20240304',
    'TBD',
    '2024-03-04T10:00:00Z',
  ];
  const impossible = ['2023-02-29', '2024-13-01', '31/31/2024', '31 April 2024', 'soon'];
  expect([...real, ...impossible].filter(isImpossibleDate)).toEqual(impossible);
});

describe('TOML front matter', () => {
  it.each([
    ['status = "accepted"\n[review]\nstatus = "rejected"', ['accepted']],
    ['notes = """\nstatus = "rejected"\n"""', undefined],
    ['[extra]\nstatus = "draft"', ['proposed']],
    ['params = { status = "draft" }', ['proposed']],
    ['title = ""Half quoted\nstatus = accepted # bare', ['accepted']],
  ])('%j gives the statuses %j', (data, kinds) => {
    expect(readRecordText(`+++\n${data}\n+++\n`, MARKDOWN).statuses?.map(({ kind }) => kind)).toEqual(kinds);
  });

  it('reads escapes, a list over several lines, and a date that does not exist', () => {
    const facts = readRecordText(
      '+++\ntitle = "Caf\\u00e9"\ndate = 2024-02-30\nsupersedes = [\n  3,\n  "ADR-4",\n]\n+++\n',
      MARKDOWN,
    );
    expect([facts.title, facts.invalidDates[0].text, facts.claims.map(({ older }) => older.number)]).toEqual([
      'Café',
      '2024-02-30',
      [3, 4],
    ]);
  });
});

describe('damaged files', () => {
  const faultOf = (content) => readRecord(Buffer.from(content), MARKDOWN).unreadable?.text;

  it('reads Windows-1252 as its UTF-8 twin', () => {
    expect(readRecord(Buffer.from('# Caf\xe9 \x96 \x93mail\x94', 'latin1'), MARKDOWN).title).toBe('Café – “mail”');
  });

  it.each(
    [
      ['# T\n<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n', /conflict markers/],
      ['---\nstatus: accepted\n\n# T\n\nText.\n', /no closing/],
      ['---\nstatus: [accepted\n}}: :\n---\n# T\n', /not valid YAML/],
      [`---\na: ${'b'.repeat(70_000)}\n---\n`, /longer than/],
      ['+++\ntags = ["a",\nstatus = "accepted"\n+++\n', /not valid TOML/],
      ['# T\0\0', /not text/],
      ['a\n\n'.repeat(300_001), /300000 paragraphs/],
      ['|'.repeat(300_001), /300000 markup/],
      ['supersedes '.repeat(20_001), /20000 verbs such as/],
      ['a'.repeat(11 * 1024 * 1024), /10 MB/],
    ].map(([content, fault]) => ({ content, fault })),
  )('names the cause: $fault', ({ content, fault }) => {
    expect(faultOf(content)).toMatch(fault);
  });

  it.each([
    '# T\n\n```\n<<<<<<< ours\n=======\n>>>>>>> theirs\n```\n',
    '---\n\n# T\n\n---\n\nText\n',
    '---js\nprocess.exit(1)\n---\n# T\n',
    '---\n---\n# T\n',
  ])('takes %j as it is', (content) => {
    expect(readRecordText(content, MARKDOWN)).toMatchObject({ title: 'T' });
    expect(faultOf(content)).toBeUndefined();
  });
});
