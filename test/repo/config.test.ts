import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, it } from 'vitest';
import { ownSettings } from '../../src/engine/read/settings.js';
import { configJsonSchema, toSettings } from '../../src/repo/config/schema.js';
import { treeOf } from '../support/memory.js';
import { PROJECT } from '../support/sandbox.js';

const load = (files) => ownSettings({ version: () => '1.2.3' }, treeOf(files));
const JSON_FILE = 'adr-guard.config.json';
const YAML_FILE = 'adr-guard.config.yaml';

it.each([
  [JSON_FILE, '{ "dirs": ["notes"] }'],
  [JSON_FILE, '\uFEFF{\r\n  // ours\r\n\u00a0 "dirs": [".\\\\notes\\\\",],\r\n}'],
  [JSON_FILE, Buffer.from('\uFEFF{ "dirs": ["notes"] }', 'utf16le')],
  [YAML_FILE, 'dirs:\n  - notes/\nrules:\n  stale-index: off\n'],
  [YAML_FILE, 'dirs:\r  - notes\r'],
  ['package.json', '{ "adr-guard": { "dirs": ["notes"] } }'],
])('reads %s', (file, text) => {
  expect(load({ [file]: text }).dirs).toEqual(['notes']);
});

it('leaves a package.json alone that holds no config, even a broken one', () => {
  expect(load({ 'package.json': '{ "devDependencies": { "adr-guard": "1.0.0" ' }).file).toBeUndefined();
});

const ALIAS_BOMB = Array.from(
  { length: 12 },
  (_, level) => `k${level}: &a${level} [${Array(9).fill(level ? `*a${level - 1}` : 'x')}]`,
).join('\n');

it.each(
  [
    [
      { [JSON_FILE]: '{ "preCreate": { "minLenght": 3 } }' },
      'unknown key `preCreate.minLenght`; the nearest valid one is `minLength`',
    ],
    [{ [JSON_FILE]: '{ "rules": { "stale-stats": "off" } }' }, 'the nearest valid one is `stale-status`'],
    [
      { [JSON_FILE]: '{ "rules": { "stale-status": "warn" } }' },
      '`rules.stale-status` must be one of error, warning, off',
    ],
    [{ [JSON_FILE]: '{ "hooks": { "before": "ls" } }' }, '`hooks.before` must be a list'],
    [
      { [JSON_FILE]: '{ "hooks": { "after": [{ "run": "ls", "timeout": 1 }] } }' },
      '`hooks.after[0].timeout`; the nearest valid one is `timeoutSeconds`',
    ],
    [{ [JSON_FILE]: '{ "dirs": ["../elsewhere"] }' }, '`dirs[0]` must be a folder inside the repository'],
    [{ [JSON_FILE]: '{ "preCreate": { "minLength": 300 } }' }, 'must not be above `preCreate.maxLength`'],
    [{ [JSON_FILE]: '{\n  “dirs”: []\n}' }, 'adr-guard.config.json:2:3 is not valid JSON: typographic quotes'],
    [{ [JSON_FILE]: ' '.repeat(2_000_000) }, 'larger than the limit of 1 MB'],
    [{ [YAML_FILE]: 'dirs: [a' }, 'adr-guard.config.yaml is not valid YAML'],
    [{ [YAML_FILE]: ALIAS_BOMB }, 'more than 100 YAML aliases'],
    [{ [YAML_FILE]: `dirs: ${'['.repeat(5000)}` }, 'more than 100 levels'],
    [{ [JSON_FILE]: '{}', [YAML_FILE]: '' }, 'there are two configs'],
  ].map(([files, message]) => ({ files, message })),
)('refuses with: $message', ({ files, message }) => {
  expect(() => load(files)).toThrow(message);
});

it.each(['reference/configuration', 'guides/operator-commands', 'guides/policy', 'guides/organisation'])(
  'accepts the example in docs/%s.md, and so does the JSON Schema',
  (page) => {
    const example = JSON.parse(
      /```json\n([\s\S]*?)```/.exec(readFileSync(join(PROJECT, `docs/${page}.md`), 'utf8'))[1],
    );
    const isValid = new Ajv().compile(configJsonSchema());
    expect(toSettings(example, page).file).toBe(page);
    expect([isValid(example), isValid({ ...example, dir: [] })]).toEqual([true, false]);
  },
);

it('does not pass over a config whose name is in another case', () => {
  expect(() => load({ 'adr-guard.config.JSON': '{}' })).toThrow('is not read, because its name must be in lower case');
});
