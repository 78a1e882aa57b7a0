import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { CLAIMS_2, cleanLog, linkTo, nameOf, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository, repository } from '../support/sandbox.js';

const TOPIC = 'Queue outgoing mail';
const statusOf = (box, number) => box.json('list').records.find((record) => record.number === number).status;
const withoutDates = (text) => text.replace(/\d{4}-\d\d-\d\d/g, 'DATE');

describe('pre-create', () => {
  it('answers in the exact shape', () => {
    expect(repository().json('pre-create "Polling the server for new mail"')).toEqual({
      proceed: true,
      warnings: ['Consider phrasing the topic as a question', expect.stringContaining('A similar record exists')],
      errors: [],
      suggestions: {
        similar_adrs: [expect.stringMatching(/^0002-poll-for-new-mail\.md \(\d\d% similar\)$/)],
        recommended_category: 'backend',
      },
    });
  });

  it.each([
    ['"Why this?"', {}, 'preCreate.minLength'],
    ['"Which queue do we use?"', { maxLength: 12 }, 'preCreate.maxLength'],
    ['"Canary every release"', { requireQuestionFormat: true }, 'preCreate.requireQuestionFormat'],
    ['"Should we poll for new mail"', { blockOnDuplicate: true }, 'preCreate.blockOnDuplicate'],
    ['"Which queue do we use?" --category data', { categories: ['mail'] }, 'the allowed ones are mail'],
  ])('refuses %s under %j, and passes it when disabled', (args, preCreate, reason) => {
    const box = repository().configure({ preCreate });
    expect(box.fails(`adr-guard pre-create ${args}`)).toContain(reason);
    box.configure({ preCreate: { ...preCreate, enabled: false } }).ok(`adr-guard pre-create ${args}`);
  });
});

describe('new', () => {
  it('looks like its neighbours, in name, front matter, heading, fields and line ends', () => {
    const neighbour = (number) =>
      `---\r\nid: ADR-00${number}\r\nteam: shop\r\napproved_by: board\r\n---\r\n\r\n# ADR-00${number} — Choice ${number}\r\n\r\n- **Status:** Draft\r\n- **Date:** 2024-01-0${number}\r\n- **Reviewed:** on day ${number}\r\n\r\n## Why\r\n\r\nSo.\r\n`;
    const box = repository(
      Object.fromEntries([1, 2, 3].map((number) => [`adr/ADR-00${number}_Choice_${number}.md`, neighbour(number)])),
    );
    box.ok(`adr-guard new "${TOPIC}" --category backend`);
    expect(withoutDates(box.read('adr/ADR-004_Queue_outgoing_mail.md')).split('\r\n')).toEqual([
      '---',
      'id: ADR-004',
      'team: shop',
      'approved_by:',
      '---',
      '',
      `# ADR-004 — ${TOPIC}`,
      '',
      '- **Status:** Draft',
      '- **Date:** DATE',
      '- **Category:** backend',
      '- **Reviewed:**',
      '',
      '## Why',
      '',
      'TODO',
      '',
    ]);
  });

  it("uses the log's template, without its sample links", () => {
    const template =
      '# NN. Title\n\nStatus: Proposed | Accepted | Rejected\n\n## Risks\n\n- See [ADR-0099](0099-sample.md)\n- Name them.\n';
    const box = repository({ ...cleanLog(2), 'docs/adr/template.md': template });
    box.ok(`adr-guard new "${TOPIC}"`);
    expect(box.read(pathOf(3, TOPIC))).toBe(`# 3. ${TOPIC}\n\nStatus: Proposed\n\n## Risks\n\n- Name them.\n`);
  });

  it.each([
    ['Очередь исходящих писем', '0006-очередь-исходящих-писем.md'],
    ['../../Use <b> & *stars* [now]', '0006-use-b-stars-now.md'],
  ])('keeps the title %j as text', (title, name) => {
    const box = guardedRepository();
    box.ok(`adr-guard new '${title}' && ${COMMIT}`);
    expect(box.json('list').records.at(-1)).toMatchObject({ path: `docs/adr/${name}`, title });
  });

  it('leaves no bold open where fields are all in bold', () => {
    const box = repository({ 'adr/0001-a.md': '# 1. A first choice\n\n**Status: Accepted**\n' });
    expect(box.ok(`adr-guard new "${TOPIC}" > ../log 2>&1 && tail -n +3 adr/0002-*`).trim()).toBe('Status: Proposed');
  });

  it('keeps a title that makes a claim', () => {
    const box = repository();
    box.ok('adr-guard new "Use queues (supersedes ADR-0002)"');
    expect(box.read('docs/adr/0006-use-queues-supersedes-adr-0002.md')).toMatch(
      /^# 6\. Use queues \(supersedes ADR-0002\)\n/,
    );
  });

  it('steps over a number that a file in another format holds', () => {
    const box = repository({ ...cleanLog(), 'docs/adr/0006-scan.pdf': 'scan', 'docs/adr/404.html': 'gone' });
    expect(box.ok(`adr-guard new "${TOPIC}"`)).toContain(pathOf(7, TOPIC));
    expect(box.fails('adr-guard renumber 2 6', 2)).toContain('already has');
  });

  it('starts the log where .adr-dir says', () => {
    expect(repository({ '.adr-dir': './notes/\n' }).ok(`adr-guard new "${TOPIC}"`)).toContain('created notes/0001-');
  });

  it('files its row under the right heading of an index written by hand', () => {
    const index = (more) =>
      `## Accepted\n\n1. ${linkTo(1)}\n2. ${linkTo(2)}\n${more}\n## Rejected\n\n1. ${linkTo(3)}\n`;
    const box = repository({ ...cleanLog(3), 'docs/adr/README.md': index('') });
    box.ok(`adr-guard new "${TOPIC}" --status accepted`);
    expect(box.read('docs/adr/README.md')).toBe(index(`3. [ADR-0004](${nameOf(4, TOPIC)})\n`));
  });

  it('skips the numbers on other branches, but not a draft parked at 9999', () => {
    const box = repository().record(9999, { title: 'A parked draft' });
    box.ok('git checkout -qb other');
    box.record(8).save().ok('git push -q origin other && git checkout -q main && git branch -qD other');
    expect(box.ok(`adr-guard new "${TOPIC}"`)).toContain(pathOf(9, TOPIC));
  });

  it('asks which log, and takes the one that it is told or is in', () => {
    const box = repository({ ...cleanLog(2), 'web/adr/20240101-old.md': '# An old choice\n\nStatus: accepted\n' });
    expect(box.fails(`adr-guard new "${TOPIC}"`, 2)).toContain('--dir');
    expect(box.ok(`adr-guard new "${TOPIC}" --dir web/adr`)).toMatch(/created web\/adr\/\d{8}-queue-outgoing-mail\.md/);
    expect(box.ok(`cd docs/adr && adr-guard new "${TOPIC}"`)).toContain(pathOf(3, TOPIC));
  });

  it('retires the old record at once, or when the proposal is accepted', () => {
    const box = guardedRepository();
    box.ok(
      `adr-guard new "${TOPIC}" --supersedes 2 && adr-guard new "Rent servers by the hour" --supersedes 3 --status proposed && ${COMMIT}`,
    );
    expect([2, 3].map((number) => statusOf(box, number))).toEqual(['superseded', 'accepted']);
    box.ok(`adr-guard status 7 accepted && ${COMMIT}`);
    expect(statusOf(box, 3)).toBe('superseded');
  });

  it.each([
    ['DB', 1],
    [`"${TOPIC}" --supersedes 99`, 2],
    [`"${TOPIC}" --status acepted`, 2],
    [`"${TOPIC}" --supersedes 2 --dry-run`, 0],
  ])('leaves nothing behind after `new %s`', (args, code) => {
    const box = repository();
    box.fails(`adr-guard new ${args}`, code);
    expect(box.ok('git status --porcelain')).toBe('');
  });
});

describe('supersede', () => {
  it.each(['2', '0002', 'ADR-2', '"adr #2"', pathOf(2), nameOf(2)])('takes the id %s, and stages nothing', (id) => {
    const box = repository();
    box.ok(`adr-guard supersede ${id} --by 5`);
    expect(box.read(pathOf(2))).toBe(
      nygard(2, { status: `Superseded by [5. Compress thumbnails as AVIF](${nameOf(5)})` }),
    );
    expect(box.read(pathOf(5))).toBe(
      nygard(5, { status: `Accepted\n\nSupersedes [2. Poll for new mail](${nameOf(2)})` }),
    );
    expect(box.ok('git diff --cached; adr-guard supersede 2 --by 5')).toBe('Nothing to change\n');
  });

  it.each([
    ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ])('keeps %s', (_, encode) => {
    const written = (status) => encode(nygard(2, { status, context: 'Größe.' }));
    const box = repository({ ...cleanLog(), [pathOf(2)]: written('Accepted') });
    box.ok('adr-guard status 2 deprecated');
    expect(readFileSync(join(box.root, pathOf(2)))).toEqual(written('Deprecated'));
  });

  it('leaves the old record in force with --partial', () => {
    const box = repository();
    box.ok('adr-guard supersede 2 --by 5 --partial && adr-guard verify --strict');
    expect([statusOf(box, 2), box.json('list').supersessions[0].partial]).toEqual(['accepted', true]);
    expect(box.ok(`adr-guard supersede 2 --by 5 && cat ${pathOf(2)} ${pathOf(5)}`)).not.toContain('in part');
  });

  it('refuses an ambiguous id with the candidates, and a loop', () => {
    const box = repository().record(5, { title: TOPIC });
    expect(box.fails('adr-guard supersede 2 --by 5', 2)).toContain(`${pathOf(5)} or ${pathOf(5, TOPIC)}`);
    expect(box.fails('adr-guard supersede 2 --by 3 && adr-guard supersede 3 --by 2', 2)).toContain('loop');
  });

  it.each([
    [
      'a remark',
      (number) => `| ${linkTo(number)} | Accepted — implemented |`,
      `| ${linkTo(2)} | Superseded — implemented |`,
    ],
    ['an emoji', (number) => `- ${number === 1 ? '🪦' : '🟢'} ${linkTo(number)}`, `- 🪦 ${linkTo(2)}`],
  ])('brings along an index whose rows have %s', (kind, row, expected) => {
    const page = (kind === 'a remark' ? '| ADR | Status |\n|-|-|\n' : '') + [1, 2, 3, 4].map(row).join('\n');
    const box = repository({ ...cleanLog(4), 'docs/adr/README.md': page }).record(1, { status: 'Superseded by ADR-4' });
    box.ok('adr-guard supersede 2 --by 3 && adr-guard verify --fix --strict');
    expect(box.read('docs/adr/README.md')).toContain(expected);
  });

  it('says where the claim still stands when a supersession is taken back', () => {
    expect(repository().ok('adr-guard supersede 2 --by 5 && adr-guard status 2 accepted')).toContain(
      `in ${pathOf(5)}:7; remove that`,
    );
  });

  it('shows a diff with --dry-run', () => {
    expect(repository().ok('adr-guard supersede 2 --by 5 --dry-run && git diff --exit-code')).toMatch(
      /^-Accepted\n\+Superseded by/m,
    );
  });
});

describe('renumber', () => {
  it("moves the name, heading, links, citations, index and translation, and no other thing's number", () => {
    const context = (id, number) =>
      `**Why superseded:** see (2), REQ-0002, 1,0002 and 002.\n\n1. An ADR\n2. More\n\n[ADR-${id}](${nameOf(number, 'Poll for new mail')}#status), ADRs 1 and ${number}, ${id}.`;
    const box = repository({
      ...cleanLog(),
      [pathOf(4)]: `---\nrelated: [1, 2]\n---\n${nygard(4, { context: context('0002', 2) })}`,
      'docs/adr/0002-poll-for-new-mail.de.md': '# 2. Post abfragen\n',
      'src/mail.ts': '// ADR-2, ADR-0002, ADR-20, 0002\n',
    });
    box.ok(`adr-guard index --write && ${COMMIT} && adr-guard renumber 2 12 && adr-guard verify --strict`);
    expect(box.read(pathOf(4))).toBe(`---\nrelated: [1, 12]\n---\n${nygard(4, { context: context('0012', 12) })}`);
    expect(box.read('src/mail.ts')).toBe('// ADR-12, ADR-0012, ADR-20, 0002\n');
    expect(box.read('docs/adr/0012-poll-for-new-mail.de.md')).toBe('# 12. Post abfragen\n');
    expect(box.read('docs/adr/README.md')).not.toContain('0002');
  });

  it.each([
    ['a merge', 'git merge -q --no-edit --no-verify main'],
    ['a refused merge', '! git merge -q --no-edit main'],
    ['a rebase', 'git rebase -q main'],
  ])("after %s, moves only its own side's citations and lists the rest", (_, join) => {
    const cite = (name) => ({ [`${name}.ts`]: `// ${name}: ADR-0006\n` });
    const box = guardedRepository().write(cite('early')).save();
    box.record(6).write(cite('theirs')).save().ok('git checkout -qb topic HEAD~1');
    box.record(6, { title: TOPIC }).write(cite('ours')).save().ok(`git config blame.ignoreRevsFile gone && ${join}`);
    expect(box.ok(`adr-guard renumber ${pathOf(6, TOPIC)}`)).toContain('early.ts:1 cites ADR-0006');
    expect(box.ok('cat early.ts theirs.ts ours.ts')).toBe(
      '// early: ADR-0006\n// theirs: ADR-0006\n// ours: ADR-0007\n',
    );
    box.ok(COMMIT);
  });

  it('takes an appendix along, reaches outside its log, and leaves a range to the user', () => {
    const box = repository({
      ...cleanLog(),
      'docs/adr/0002-poll-for-new-mail-appendix.md': 'Figures.\n',
      'NOTES.txt': 'ADRs 1, 2 and 3\nADR-1 through ADR-2\n0002-poll-for-new-mail-appendix.md\n',
    });
    expect(box.ok('adr-guard renumber 2')).toContain('NOTES.txt:2 has ADR-0002 as the end of a range');
    expect(box.read('NOTES.txt')).toBe('ADRs 1, 6 and 3\nADR-1 through ADR-2\n0006-poll-for-new-mail-appendix.md\n');
    expect(box.has('docs/adr/0006-poll-for-new-mail-appendix.md')).toBe(true);
  });

  it("leaves a rival's attachments, though their names start alike", () => {
    const box = repository({
      ...cleanLog(),
      'docs/adr/0002-poll.md': nygard(2, { title: 'Survey the customers' }),
      'docs/adr/0002-poll.png': 'ours',
      'docs/adr/0002-poll-for-new-mail.png': 'theirs',
    });
    box.ok('adr-guard renumber docs/adr/0002-poll.md');
    expect(box.ok('cd docs/adr && ls *.png')).toBe('0002-poll-for-new-mail.png\n0006-poll.png\n');
  });

  it("lists what may be code, a path or another project's id, and leaves it", () => {
    const doubtful =
      "SELECT adr1, adr2;\nrequire('./adr-0002-helper.js')\nADR_0002\n// as in Acme SDK ADR-2\n// ADR-2 of the billing repository\n";
    const box = repository({ ...cleanLog(), 'a.js': `${doubtful}// See ADR-2, and per ADR002.\n` });
    expect(
      box
        .ok('adr-guard renumber 2')
        .match(/(?<=a\.js:)\d(?= may mean)/g)
        .sort(),
    ).toEqual(['1', '3', '4', '5']);
    expect(box.read('a.js')).toBe(`${doubtful}// See ADR-6, and per ADR006.\n`);
  });

  it('refuses a number that is taken', () => {
    expect(repository().fails('adr-guard renumber 2 3', 2)).toContain('already has');
  });
});

describe('verify --fix', () => {
  it('mends each kind of finding, once', () => {
    const rows = [1, 2, 3, 4].map((number) => `| ${linkTo(number)} | Old | Accepted |`).join('\n');
    const box = repository({
      ...cleanLog(),
      [pathOf(1)]: nygard(1, { context: `See [it](./old/${nameOf(4)}#decision).` }),
      [pathOf(3)]: nygard(3, { status: 'Superseded by ADR-4' }),
      [pathOf(5)]: nygard(9, { title: 'Compress thumbnails as AVIF', ...CLAIMS_2 }),
      'docs/adr/README.md': `| ADR | Title | Status |\n|---|---|---|\n${rows}\n`,
    });
    expect(new Set(box.rules()).size).toBe(5);
    expect(box.json('verify --fix')).toMatchObject({ ok: true, findings: [] });
    expect(box.read(pathOf(1))).toContain(`(./${nameOf(4)}#decision)`);
    expect(box.read('docs/adr/README.md')).toContain(`| ${linkTo(5)} | Compress thumbnails as AVIF | Accepted |`);
    expect(box.save().ok('adr-guard verify --fix && git status --porcelain')).toBe('No findings in 5 records\n');
  });

  it('never acts on a claim that is not plain', () => {
    const box = repository().record(6, { context: 'This effectively supersedes ADR-2.' }).save();
    expect(box.ok('adr-guard verify --fix && git diff --exit-code')).toContain('warning[stale-status]');
  });
});

it('keeps the index block true, and the rest of the page as it was', () => {
  const box = repository({
    ...cleanLog(2),
    'docs/adr/README.md': '# Ours\n```\n<!-- adr-guard:index:start -->\n```\n',
  }).record(3, {
    title: 'Pipes | and <tags>',
  });
  box.ok('adr-guard index --write && echo Footer >> docs/adr/README.md && adr-guard supersede 2 --by 3');
  expect(box.read('docs/adr/README.md')).toMatch(
    /^# Ours\n```\n<!--.*\n```\n\n<!--[\s\S]*## In force[\s\S]*Pipes \\\| and[\s\S]*## Retired[\s\S]*Superseded by \[ADR-0003\][\s\S]*-->\nFooter\n$/,
  );
  expect(box.ok('adr-guard index --write')).toBe('Nothing to change\n');
  expect(box.json('list --active').records.map(({ number }) => number)).toEqual([1, 3]);
});
