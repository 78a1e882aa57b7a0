import { describe, expect, it } from 'vitest';
import { fillTags } from '../../src/edit/new/tags.js';
import { localDay } from '../../src/engine/today.js';
import { afterEdit, afterNew, EDITS } from '../support/editing.js';
import { findingsOf, listingOf } from '../support/memory.js';
import { cleanLog, nameOf, nygard } from '../support/records.js';

const TODAY = localDay();
const TOPIC = 'Queue all mail';
const inFolder = (folder) => ({ [`${folder}/${nameOf(1)}`]: nygard(1), [`${folder}/${nameOf(2)}`]: nygard(2) });

const added = (files, options = {}, topic = TOPIC) => afterNew(files, topic, options);

describe('the folder', () => {
  const PACKAGES =
    'project:\n  adrFolder: ./why\n  packages:\n    - { name: pay, path: ./pay, adrFolder: ./pay/why }\n';

  it.each([
    ['adrs.toml', 'adr_dir = "notes/why"\n', ['notes/why']],
    ['shop/adrs.toml', "adr_dir = '../notes/why/'\n", ['notes/why']],
    ['.log4brains.yml', PACKAGES, ['pay/why', 'why']],
  ])('is taken from %s', async (config, text, folders) => {
    const files = Object.assign({ [config]: text }, ...folders.map(inFolder));
    expect((await listingOf(files)).records.map(({ path }) => path)).toEqual(Object.keys(files).slice(1));
  });

  it.each([
    ['adrs.toml', 'adr_dir = "notes"\n', 'notes/0001'],
    ['adrs.toml', 'no_edit = true\n', 'doc/adr/0001'],
    ['.log4brains.yml', PACKAGES, `why/${TODAY.replaceAll('-', '')}`],
  ])('starts a log where %s says', async (config, text, opening) => {
    expect((await added({ [config]: text })).path).toBe(`${opening}-queue-all-mail.md`);
  });

  it('is that of adrs.toml where there is a .adr-dir too', async () => {
    expect((await added({ '.adr-dir': 'old\n', 'adrs.toml': 'adr_dir = "new"\n' })).path).toMatch(/^new\//);
  });

  it.each([
    ['adrs.toml', 'adr_dir = "../outside"', 'adrs.toml names ../outside, which is not a path inside the repository'],
    ['adrs.toml', 'adr_dir = "/srv/adr"', 'not a path inside'],
    ['adrs.toml', "adr_dir = 'C:\\adr'", 'not a path inside'],
    ['adrs.toml', '[templates]\ncustom = "a/../../b.md"', 'not a path inside'],
    ['adrs.toml', 'adr_dir = [1]', '`adr_dir` in adrs.toml is not text'],
    ['adrs.toml', 'adr_dir = "open', 'adrs.toml is not valid TOML'],
    ['.log4brains.yml', 'project:\n  adrFolder: ../outside', 'not a path inside'],
    ['.log4brains.yml', 'project: [', '.log4brains.yml is not valid YAML'],
    ['.adr-dir', '../outside', 'not a path inside'],
  ])('is not taken from %s with %j', async (config, text, message) => {
    await expect(added({ [config]: text })).rejects.toThrow(message);
    const files = { ...cleanLog(), [config]: text };
    expect(await findingsOf(files)).toEqual([]);
    expect((await added(files)).notes).toEqual([expect.stringContaining(message)]);
  });
});

describe('tags in a template', () => {
  const values = new Map(Object.entries({ n: '7', word: 'Big cat', none: '' }));
  const fill = (text) => fillTags(text, { values, isKept: () => false, write: (value) => value, isJinja: true });

  it.each([
    ['{{n}} {{ n | pad }} {{ n|pad(width=3) }}', '7 0007 007'],
    ['{{ word | lower }}, {{ WORD | upper }}', 'big cat, BIG CAT'],
    ['{{ none if none else "Say {why} | \\"so\\"" }}', 'Say {why} | "so"'],
    ['{{ none or word }} {{ none | default("x") }}', 'Big cat x'],
    ['{% if none %}a{% elif n == "7" %}b{% else %}c{% endif %}', 'b'],
    ['{% if not n %}a{% if n %}b{% endif %}{% else %}c{% endif %}', 'c'],
    ['{% for one in none %}{{ one.kind }}{% else %}empty{% endfor %}', 'empty'],
    ['a \n{%- if n -%}\n b{% endif %}{# a note #}', 'ab'],
    ['{{ page.status }} {{ n | odd }} {{< ref "a" >}}', '{{ page.status }} {{ n | odd }} {{< ref "a" >}}'],
    ['{% if site.x %}{{ n }}{% else %}b{% endif %}', '{% if site.x %}7{% else %}b{% endif %}'],
  ])('%j', (template, expected) => expect(fill(template)).toBe(expected));

  it.each([
    [
      'md',
      '# {{ number }}. {{ title }}\n\n- Status: {{ status }}\n\n## Decision\n\nOn {{title}}.\n',
      'On Use \\*all\\* mail.',
    ],
    ['adoc', '= {{ number }}. {{ title }}\n\nStatus:: {{ status }}\n\n== Decision\n\nOn {{ date }}.\n', `On ${TODAY}.`],
    [
      'rst',
      '{{ title }}\n===========\n\n:Status: {{ status | lower }}\n\nDecision\n--------\n\nNo. {{ number }}\n',
      'No. 2',
    ],
  ])('are filled in .%s', async (extension, template, line) => {
    const first = template.replace(
      /\{\{ ?(\w+).*?\}\}/g,
      (_, name) => ({ number: 1, status: 'Accepted' })[name] ?? 'Old',
    );
    const log = { [`docs/adr/template.${extension}`]: template, [`docs/adr/0001-old.${extension}`]: first };
    const { text, files } = await added(log, {}, 'Use *all* mail');
    expect(text).toContain(line);
    expect((await listingOf(files)).records[1]).toMatchObject({ title: 'Use *all* mail', status: 'proposed' });
  });

  it('give a status in the letter case of the log', async () => {
    const page = (title, status) => `# ${title}\n\n- Status: ${status}\n\n## Decision\n\nGo.\n`;
    const log = {
      'docs/adr/template.md': page('{{ title }}', '{{ status }}'),
      'docs/adr/0001-old.md': page('Old', 'accepted'),
    };
    expect((await added(log)).text).toBe(page(TOPIC, 'proposed'));
  });

  it('stay where the records keep them for their site', async () => {
    const page = (title) => `---\nstatus: accepted\n---\n\n# ${title}\n\n## Decision\n\nIt is {{ status }}.\n`;
    const { text } = await added({ 'docs/adr/template.md': page('{{ title }}'), 'docs/adr/0001-old.md': page('Old') });
    expect(text).toBe(page(TOPIC).replace('accepted', 'proposed'));
  });
});

describe('adrs', () => {
  const config = (more) => ({ 'adrs.toml': `adr_dir = "docs/adr"\n${more}\n` });
  const CUSTOM = '[templates]\ncustom = "tools/record.j2"';

  it('gives the template and the first status', async () => {
    const template =
      '{% if is_ng %}---\nnumber: {{ number }}\ntitle: {{ title }}\ndate: {{ date }}\nstatus: {{ status | lower }}\n{% if tags %}tags: [x]\n{% endif %}---\n{% endif %}# {{ title }}\n\n## Decision\n\n{{ decision if decision else "Say what." }}\n';
    const files = {
      ...cleanLog(),
      ...config(`mode = "ng"\ndefault_status = "accepted"\n${CUSTOM}`),
      'tools/record.j2': template,
    };
    expect((await added(files, {}, 'Mail: queue it')).text).toBe(
      `---\nnumber: 6\ntitle: "Mail: queue it"\ndate: ${TODAY}\nstatus: accepted\n---\n# Mail: queue it\n\n## Decision\n\nSay what.\n`,
    );
    expect((await added(files, { status: 'proposed' })).text).toContain('status: proposed');
  });

  it('names the config where its template or its status is wrong', async () => {
    await expect(added({ ...cleanLog(), ...config(CUSTOM) })).rejects.toThrow(
      'adrs.toml names the template tools/record.j2',
    );
    await expect(added({ ...cleanLog(), ...config('default_status = "maybe"') })).rejects.toThrow(
      '`default_status` in adrs.toml: "maybe" is not a status',
    );
  });

  it('gets MADR where it asks for that', async () => {
    const { text } = await added({ ...cleanLog(), ...config('[templates]\nformat = "madr"') });
    expect(text).toMatch(new RegExp(`^---\nnumber: 6\ntitle: ${TOPIC}\ndate: ${TODAY}\nstatus: proposed\n---\n`));
    expect(text).toContain('## Considered Options');
  });

  it.each([
    ['', 'links:\n  - target: 2\n    kind: supersededby\n'],
    ['links: []\n', 'links: [{ target: 2, kind: supersededby }]\n'],
    ['links:\n- target: 2\n  kind: relatesto\n', '- target: 2\n  kind: relatesto\n- target: 2\n  kind: supersededby\n'],
  ])('finds a relation under `links`, after %j', async (links, expected) => {
    const record = (number, more = '') => `---\nnumber: ${number}\nstatus: accepted\n${more}---\n\n${nygard(number)}`;
    const [older, newer] = [1, 2].map((number) => `docs/adr/${nameOf(number)}`);
    const log = { ...config('mode = "ng"'), [older]: record(1, links), [newer]: record(2) };
    const { files } = await afterEdit(log, EDITS.supersede(1, 2));
    expect(files[older]).toContain('status: superseded\n');
    expect(files[older]).toContain(expected);
    expect(files[newer]).toContain('links:\n  - target: 1\n    kind: supersedes\n');
    expect((await afterEdit(files, EDITS.supersede(1, 2))).files).toEqual(files);
  });
});

describe('log4brains', () => {
  const CONFIG = 'project:\n  adrFolder: why\n  packages:\n    - { name: pay, adrFolder: pay/why }\n';
  const record = (title, status) => `# ${title}\n\n- Status: ${status}\n- Tags: mail\n\n## Decision\n\nGo.\n`;
  const OLD = 'why/20240105-poll.md';
  const log = (status) => ({
    '.log4brains.yml': CONFIG,
    'why/template.md':
      '# [title]\n\n- Status: [draft | proposed | accepted] <!-- optional -->\n- Date: [YYYY-MM-DD] <!-- optional. Sorts it -->\n\n## Decision\n',
    [OLD]: record('Poll', status),
    'why/20240201-push.md': record('Push', 'accepted'),
  });

  it.each(['why', 'pay/why'])("gets the project's template in %s, without its hints", async (dir) => {
    const { text } = await added(log('accepted'), { dir, status: 'accepted' });
    expect(text).toContain(`# ${TOPIC}\n\n- Status: accepted\n- Date: ${TODAY}\n`);
  });

  it.each([
    ['draft <!-- optional -->', 'accepted', '- Status: accepted\n- Tags: mail\n\n## '],
    ['draft <!-- ask Ann -->', 'accepted', '- Status: accepted\n- Tags: mail\n\n<!-- ask Ann -->\n\n## '],
    ['accepted by the board', 'deprecated', '- Status: deprecated\n- Previously accepted by the board\n- Tags'],
  ])('finds a bare status where there was %j', async (before, status, expected) => {
    const { files } = await afterEdit(log(before), EDITS.status(OLD, status));
    expect(files[OLD]).toContain(expected);
  });
});
