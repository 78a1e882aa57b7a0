import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DEFAULT_SETTINGS } from '../../src/repo/config/settings.js';
import { RULE_NAMES, severityOf } from '../../src/rules/registry.js';
import { nameOf } from '../support/records.js';
import { PROJECT, repository } from '../support/sandbox.js';

const page = readFileSync(join(PROJECT, 'docs/rules.md'), 'utf8');
const entries = new Map(
  page
    .split(/^## (?=[a-z-]+$)/m)
    .slice(1)
    .map((entry) => [entry.slice(0, entry.indexOf('\n')), entry]),
);

function findingsAfter(entry, label) {
  const box = repository({
    [`adr/${nameOf(1)}`]: '# 1. Keep a decision log\nStatus: Accepted\n## Decision\nWe keep a log.\n',
    ...Object.fromEntries([2, 3, 4, 5].map((number) => [`adr/${nameOf(number)}`, 'Status: Accepted\n'])),
  });
  const example = new RegExp(`^${label}:\\n\\n\`\`\`text\\n([^]*?)\`\`\``, 'm').exec(entry)[1];
  for (const [, name, deleted, text] of example.matchAll(
    /^\[(\S+)\]( deleted)?\n([\s\S]*?)(?=^\[\S+\]|$(?![\s\S]))/gm,
  )) {
    if (deleted) rmSync(join(box.root, 'adr', name));
    else box.write({ [name.endsWith('.json') ? name : `adr/${name}`]: text });
  }
  box.ok('git add -A');
  return box.rules('pre-commit');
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
