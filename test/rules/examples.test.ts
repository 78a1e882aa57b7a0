import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/repo/config/settings.js';
import { RULE_NAMES, severityOf } from '../../src/rules/registry.js';
import { CONVERSIONS } from '../support/conversions.js';
import { textOf } from '../support/ranges.js';
import { nameOf } from '../support/records.js';
import { PROJECT, repository } from '../support/sandbox.js';

const page = readFileSync(join(PROJECT, 'docs/reference/rules.md'), 'utf8');
const entries = new Map(
  page
    .split(/^## (?=[a-z-]+$)/m)
    .slice(1)
    .map((entry) => [entry.slice(0, entry.indexOf('\n')), entry]),
);

/** Writes the files of an example, and gives whether it has any. */
function write(box, entry, label, convert) {
  const example = new RegExp(`^${label}:\\n\\n(\`{3,})text\\n([^]*?)^\\1$`, 'm').exec(entry)?.[2] ?? '';
  for (const [, name, deleted, text] of example.matchAll(
    /^\[(\S+)\]( deleted)?\n([\s\S]*?)(?=^\[\S+\]|$(?![\s\S]))/gm,
  )) {
    const files = convert({ [/\/|\.json$/.test(name) ? name : `adr/${name}`]: text });
    if (deleted) rmSync(join(box.root, Object.keys(files)[0]));
    else box.write(files);
  }
  return example !== '';
}

function findingsAfter(entry, label, convert = (files) => files) {
  const box = repository(
    convert({
      [`adr/${nameOf(1)}`]: '# 1. Keep a decision log\nStatus: Accepted\n## Decision\nWe keep a log.\n',
      ...Object.fromEntries([2, 3, 4, 5].map((number) => [`adr/${nameOf(number)}`, 'Status: Accepted\n'])),
    }),
  );
  if (write(box, entry, 'Committed before', convert)) box.save();
  expect(write(box, entry, label, convert)).toBe(true);
  box.ok('git add -A');
  const flags = /Only `verify (--drift)` runs it|Only a push and `verify (--base)` run it/.exec(entry);
  const { findings } = box.json(flags ? `verify ${flags[1] ?? '--base HEAD'}` : 'pre-commit');
  return findings.map((finding) => ({ rule: finding.rule, text: textOf(box.read(finding.path), finding) }));
}

const rulesAfter = (...example) => findingsAfter(...example).map(({ rule }) => rule);

const TITLE = '6. Use queues for mail';

/** What the range of each rule's finding holds. It is empty where the whole file is meant. */
const WRONG_TEXT = {
  'stale-status': 'supersedes ADR-0002',
  'unknown-target': 'Supersedes: ADR-0020',
  'supersession-cycle': 'Superseded by ADR-0006',
  'premature-supersession': 'Superseded',
  'one-sided-supersession': 'Supersedes: ADR-0002',
  'one-sided-amendment': 'Amends: ADR-0002',
  'missing-successor': 'Superseded',
  'duplicate-number': '2. Use queues for mail',
  'reused-number': '5. Use queues for mail',
  'number-mismatch': '5',
  'unreadable-record': '<<<<<<< HEAD',
  'conflicting-status': 'proposed',
  'unknown-status': 'Acepted',
  'invalid-date': '2026-02-30',
  'leftover-placeholder': 'Proposed | Accepted | Rejected',
  'empty-section': 'Decision',
  'missing-status': TITLE,
  'missing-section': TITLE,
  'odd-file-name': '',
  'stale-index': '[Poll for new mail](0002-poll-for-new-mail.md)',
  'stale-path': 'src/links.py',
  'violated-decision': 'issued = datetime.now()',
  'broken-link': '[polling](0002-polling.md)',
  'mislabelled-link': '[ADR-0001](0002-poll-for-new-mail.md)',
  'unknown-reference': 'ADR-0040',
  'removed-record': 'ADR-0002',
  'retired-citation': 'ADR-0002',
  'stuck-proposal': 'Proposed',
  'overdue-review': 'Next review: 2021-09-01',
  'rewritten-decision': 'Decision',
  'frozen-record': 'We keep no log.',
  'unsettled-dependency': 'ADR-0002',
  'missing-field': 'TBD',
  'disallowed-status': 'Approved',
  'date-format': '9 March 2026',
  'file-name-pattern': '',
  'missing-decision': '',
  'status-regression': 'Proposed',
  'topic-length': '6. Mail',
  'topic-question': TITLE,
  'similar-title': '6. Polling for new mail',
  'unknown-category': 'back-office',
};

it('has an entry for every rule, and no other', () => {
  expect([...entries.keys()].sort()).toEqual([...RULE_NAMES].sort());
});

it.each(RULE_NAMES)('%s fires on its wrong example, and nothing fires on its right one', (rule) => {
  const entry = entries.get(rule);
  expect(entry).toContain(`Default: ${severityOf(rule, DEFAULT_SETTINGS)}.`);
  expect(findingsAfter(entry, 'Wrong')).toContainEqual({ rule, text: WRONG_TEXT[rule] });
  expect(rulesAfter(entry, 'Right').filter((found) => found !== 'missing-section' || rule === found)).toEqual([]);
});

it.each(Object.keys(CONVERSIONS))('every rule fires on its wrong example in %s too', (kind) => {
  const silent = RULE_NAMES.filter((rule) => !rulesAfter(entries.get(rule), 'Wrong', CONVERSIONS[kind]).includes(rule));
  expect(silent).toEqual([]);
});
