import { createRequire } from 'node:module';
import { describe, expect, it } from 'vitest';
import { painter } from '../../src/report/colour.js';
import { githubAnnotations } from '../../src/report/github.js';
import { gitlabCodeQuality } from '../../src/report/gitlab.js';
import { renderGraph } from '../../src/report/graph.js';
import { sarifLog } from '../../src/report/sarif.js';
import { reportText } from '../../src/report/text.js';

const finding = {
  rule: 'stale-status',
  severity: 'error',
  message: '100% [odd] {0}\n::error::\u001b[2J',
  help: 'mend it',
  path: 'adr/größe, a:b.md',
  line: 3,
  column: 2,
  endLine: 3,
  endColumn: 19,
  related: [{ path: 'adr/b.md', line: 7, column: 9, endLine: 8, endColumn: 4, message: 'Accepted' }],
  key: 'same',
};
const report = {
  ok: false,
  records: 2,
  existing: 0,
  commands: [],
  notes: ['shallow'],
  findings: [finding, { ...finding, severity: 'warning' }],
};

it('writes SARIF that its schema accepts, with what GitHub asks for', () => {
  const fromSarifPackage = createRequire(createRequire(import.meta.url).resolve('@microsoft/jest-sarif'));
  const Ajv = fromSarifPackage('ajv');
  const ajv = new Ajv({ schemaId: 'auto', validateSchema: false, logger: false });
  const isValid = ajv.compile(fromSarifPackage('./schemas/sarif-2.1.0-rtm.5.json'));
  const log = JSON.parse(sarifLog(report, '1.0.0'));
  expect(isValid(log), JSON.stringify(isValid.errors)).toBe(true);
  expect(isValid({ ...log, runs: [{}] })).toBe(false);
  const [first, second] = log.runs[0].results;
  expect(first.locations[0].physicalLocation).toMatchObject({
    artifactLocation: { uri: 'adr/gr%C3%B6%C3%9Fe%2C%20a%3Ab.md' },
    region: { startLine: 3, startColumn: 2, endLine: 3, endColumn: 19 },
  });
  const { region } = first.relatedLocations[0].physicalLocation;
  expect(region).toEqual({ startLine: 7, startColumn: 9, endLine: 8, endColumn: 4 });
  expect(first.message.text).toContain('\\[odd\\] {{0}}');
  expect(first.partialFingerprints).not.toEqual(second.partialFingerprints);
});

it('keeps each GitHub annotation on one line, and ends with a summary', () => {
  const lines = githubAnnotations(report).trimEnd().split('\n');
  expect(lines[0]).toMatch(
    /^::error file=adr\/größe%2C a%3Ab\.md,line=3,col=2,endColumn=19,title=adr-guard%3A stale-status::100%25 /,
  );
  expect(lines.slice(2)).toEqual(['::notice::shallow', '1 error and 1 warning in 2 records']);
});

it.each([
  ['two lines', { endLine: 4, endColumn: 6 }, 4],
  ['a whole line', { column: 1, endLine: 4, endColumn: 1 }, 3],
])('gives GitHub and GitLab the last line of %s, and no columns', (_, range, last) => {
  const ranged = { ...report, findings: [{ ...finding, ...range }] };
  expect(githubAnnotations(ranged)).toContain(`,line=3,endLine=${last},title=`);
  expect(JSON.parse(gitlabCodeQuality(ranged))[0].location.lines).toEqual({ begin: 3, end: last });
});

it('gives GitLab a distinct fingerprint for each finding', () => {
  const issues = JSON.parse(gitlabCodeQuality(report));
  expect(issues).toMatchObject(
    ['major', 'minor'].map((severity) => ({
      severity,
      check_name: 'stale-status',
      location: { path: finding.path, lines: { begin: 3 } },
    })),
  );
  expect(issues[0].fingerprint).not.toBe(issues[1].fingerprint);
});

it("lets no control character of a record's reach the terminal", () => {
  expect(reportText(report, { paint: painter(false) })).toContain('{0}\\u{a}::error::\\u{1b}[2J');
});

describe('graphs', () => {
  const record = (number, status, title, taskLinks = []) => ({
    path: `${number}.md`,
    id: `ADR-${number}`,
    number,
    title,
    status,
    category: null,
    taskLinks,
  });
  const listing = {
    records: [
      record(1, 'superseded', 'Say "hi" <b>\\'),
      record(2, 'accepted', 'Two', [{ relation: 'supersedes', number: 40 }]),
      record(3, 'proposed', 'Three'),
      record(4, 'accepted', 'Alone'),
    ],
    supersessions: [
      { new: '2.md', old: '1.md', partial: false, pending: false, certain: true },
      { new: '3.md', old: '2.md', partial: true, pending: true, certain: true },
    ],
    amendments: [],
  };
  const draw = (format) => renderGraph(listing, format, false, painter(false));

  it('draws a tree', () => {
    expect(draw('text').split('\n')).toEqual([
      'ADR-3 Three [proposed]',
      '└── supersedes in part (pending) ADR-2 Two [accepted]',
      '    ├── supersedes ADR-1 Say "hi" <b>\\ [superseded]',
      '    └── supersedes task #40',
      '',
      '1 record with no supersession or amendment not shown (--all shows them)',
      '',
    ]);
  });

  it('escapes titles for Mermaid and for DOT', () => {
    expect(draw('mermaid')).toContain('r0["ADR-1 #40;superseded#41;<br>Say #34;hi#34; #60;b#62;#92;"]:::superseded');
    expect(draw('dot')).toContain('r0 [label="ADR-1 (superseded)\\nSay \\"hi\\" <b>\\\\"');
  });
});
