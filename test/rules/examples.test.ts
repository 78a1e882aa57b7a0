import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/repo/config/settings.js';
import { RULE_NAMES, severityOf } from '../../src/rules/registry.js';
import { CONVERSIONS } from '../support/conversions.js';
import { nameOf } from '../support/records.js';
import { PROJECT, repository } from '../support/sandbox.js';

const page = readFileSync(join(PROJECT, 'docs/rules.md'), 'utf8');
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
  return box.rules(entry.includes('Only `verify --drift` runs it') ? 'verify --drift' : 'pre-commit');
}

it('has an entry for every rule, and no other', () => {
  expect([...entries.keys()].sort()).toEqual([...RULE_NAMES].sort());
});

it.each(RULE_NAMES)('%s fires on its wrong example, and nothing fires on its right one', (rule) => {
  const entry = entries.get(rule);
  expect(entry).toContain(`Default: ${severityOf(rule, DEFAULT_SETTINGS)}.`);
  expect(findingsAfter(entry, 'Wrong')).toContain(rule);
  expect(findingsAfter(entry, 'Right').filter((found) => found !== 'missing-section' || rule === found)).toEqual([]);
});

it.each(Object.keys(CONVERSIONS))('every rule fires on its wrong example in %s too', (kind) => {
  const silent = RULE_NAMES.filter(
    (rule) => !findingsAfter(entries.get(rule), 'Wrong', CONVERSIONS[kind]).includes(rule),
  );
  expect(silent).toEqual([]);
});
