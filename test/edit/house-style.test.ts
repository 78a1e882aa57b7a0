import { describe, expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { cleanLog, linkTo, nygard, pathOf } from '../support/records.js';

const TOPIC = 'Queue outgoing mail';
const logOf = (write) => Object.fromEntries([1, 2, 3, 4].map((number) => [pathOf(number), write(number)]));
const edited = async (files, edit, path) =>
  (await afterEdit(files, edit)).files[path]?.replace(/20[2-9]\d-\d\d-\d\d/g, 'DAY');
const created = (files, title = TOPIC) => edited(files, EDITS.new(title), pathOf(5, title.replace(/\W+/g, ' ').trim()));

describe('front matter of a new record', () => {
  it.each([
    [
      (n) => `---\ntitle: "No. ${n}"\nstatus: "Accepted"\n---`,
      '---\ntitle: "It\'s \\"on\\": mail"\nstatus: "Proposed"\n---',
    ],
    [(n) => `---\ntitle: 'No. ${n}'\nstatus: accepted\n---`, "---\ntitle: 'It''s \"on\": mail'\nstatus: proposed\n---"],
    [
      (n) =>
        `---\nid: 000${n}\ntitle: No. ${n}\ntags:\n  - t${n}\nadr:\n  status: accepted\n  date: 2020-01-0${n}\n---`,
      '---\nid: 0005\ntitle: "It\'s \\"on\\": mail"\ntags: []\nadr:\n  status: proposed\n  date: DAY\n---',
    ],
    [
      (n) =>
        `+++\ntitle = 'No. ${n}'\nweight = ${n}\ndraft = false\nrank = ${n}7\n[extra]\nstatus = 'accepted'\ndate = 2020-01-0${n}\n+++`,
      '+++\ntitle = "It\'s \\"on\\": mail"\nweight = 5\ndraft = false\n\n[extra]\nstatus = \'proposed\'\ndate = DAY\n+++',
    ],
  ])('follows its neighbours %#', async (head, expected) => {
    const { files } = await afterEdit(
      logOf((number) => `${head(number)}\n`),
      EDITS.new('It\'s "on": mail'),
    );
    expect(files['docs/adr/0005-its-on-mail.md'].replace(/20[2-9]\d-\d\d-\d\d/, 'DAY')).toBe(`${expected}\n`);
  });

  it("is valid where the template's is not", async () => {
    const template =
      '---\nstatus: {proposed | superseded by [ADR-9](x.md)}\nnote: fill in: later\narea: {{ area }}\n---\n# {NUMBER}: {TITLE} <in a few words>\n';
    expect(await created({ ...cleanLog(4), 'docs/adr/template.md': template })).toBe(
      `---\nstatus: proposed\nnote: "fill in: later"\narea: "{{ area }}"\n---\n# 5. ${TOPIC}\n`,
    );
  });

  it('fills a Hugo archetype', async () => {
    const template = `+++\ntitle = "{{ replace .Name "-" " " | title }}"\ndate = {{ .Date }}\nby = {{ .Site.Owner }}\nstatus = "proposed"\n+++\n`;
    expect(await created({ ...cleanLog(4), 'docs/adr/template.md': template })).toBe(
      `+++\ntitle = "${TOPIC}"\ndate = DAY\nby = "{{ .Site.Owner }}"\nstatus = "proposed"\n+++\n`,
    );
  });

  it('names the template that it cannot be made from', async () => {
    const files = { ...cleanLog(4), 'docs/adr/template.md': '---\nstatus:\n  value: tbd\n---\n# Title\n' };
    await expect(created(files)).rejects.toThrow('made from docs/adr/template.md');
  });

  it("takes no neighbour's slug for its id", async () => {
    expect(await created(logOf((n) => `---\nid: choice-${'abcd'[n - 1]}\nstatus: accepted\n---\n# T\n`))).toContain(
      'id: queue-outgoing-mail\n',
    );
  });
});

describe('supersede in front matter', () => {
  const withHead = (head) => logOf((number) => `${head}\n# Choice ${number}\n`);

  it.each([
    ['---\nstatus: accepted\nsuperseded_by: ""\n---', '---\nstatus: superseded\nsuperseded_by: "ADR-0003"\n---'],
    [
      '---\nstatus: accepted\nsupersededBy:   # an id\n---',
      '---\nstatus: superseded\nsupersededBy: ADR-0003   # an id\n---',
    ],
    ['---\nstatus: accepted\n---', '---\nstatus: superseded by ADR-0003\n---'],
    ['---\nstatus: { accepted }\n---', '---\nstatus: superseded by ADR-0003\n---'],
    ['---\nfirst: &s accepted\nstatus: *s\n---', '---\nfirst: &s accepted\nstatus: superseded by ADR-0003\n---'],
    [
      '+++\nstatus = "accepted"\nsuperseded_by = []\n+++',
      '+++\nstatus = "superseded"\nsuperseded_by = ["ADR-0003"]\n+++',
    ],
  ])('of the old record: %j', async (head, expected) => {
    expect(await edited(withHead(head), EDITS.supersede(2, 3), pathOf(2))).toBe(`${expected}\n# Choice 2\n`);
  });

  it.each(['false', 'not yet', 'none yet'])('fills `superseded-by: %s`', async (value) => {
    expect(
      await edited(withHead(`---\nstatus: accepted\nsuperseded-by: ${value}\n---`), EDITS.supersede(2, 3), pathOf(2)),
    ).toBe('---\nstatus: superseded\nsuperseded-by: ADR-0003\n---\n# Choice 2\n');
  });

  it.each(['the old wiki page', 'n/a (first decision)', '[RFC-12]'])(
    'leaves `supersedes: %s`, and says it in the text',
    async (value) => {
      const head = `---\nstatus: accepted\nsupersedes: ${value}\n---`;
      expect(await edited(withHead(head), EDITS.supersede(2, 3), pathOf(3))).toBe(
        `${head}\n# Choice 3\n\nSupersedes ${linkTo(2)}\n`,
      );
    },
  );

  it('adds a TOML key to the table of the status, and not to the last one', async () => {
    const head = (more) => `+++\nstatus = "accepted"\n${more}[review]\nstatus = "rejected"\n+++`;
    expect(await edited(withHead(head('')), EDITS.supersede(2, 3), pathOf(3))).toBe(
      `${head('supersedes = "ADR-0002"\n')}\n# Choice 3\n`,
    );
  });

  it('refuses a value that an alias repeats', async () => {
    await expect(
      afterEdit(withHead('---\nstatus: &s accepted\nreview: *s\n---'), EDITS.supersede(2, 3)),
    ).rejects.toThrow(/cannot edit .*0002.* through a YAML alias/);
  });

  it("keeps the status a bare word where the log does, and uses the log's key", async () => {
    const files = {
      ...withHead('---\nstatus: accepted\n---'),
      [pathOf(1)]: '---\nstatus: superseded\nsupersededBy: 4\n---\n# Old\n',
    };
    expect(await edited(files, EDITS.supersede(2, 3), pathOf(2))).toBe(
      '---\nstatus: superseded\nsupersededBy: ADR-0003\n---\n# Choice 2\n',
    );
  });

  it('keeps it a bare word where the text has a status to name the successor in', async () => {
    const files = logOf((number) => `---\nstatus: Accepted\n---\n${nygard(number)}`);
    expect(await edited(files, EDITS.supersede(2, 3), pathOf(2))).toMatch(
      /^---\nstatus: Superseded\n---\n[\s\S]*\nSuperseded by \[3\. /,
    );
  });
});

describe('words that stay', () => {
  it.each([
    ['🚀 3 queues for mail'],
    ['10:30 nightly batch window'],
    ['🚀 404: pages for tenants'],
    ['ADR-1 follow-up work'],
    ['🔥 ADR-9: Queue the mail', '🔥 Queue the mail', 'ADR-9:'],
    ['5: Queue the mail', 'Queue the mail', '5:'],
  ])('of the topic %j, but for an id, which is named', async (topic, title = topic, id = undefined) => {
    const { files, notes } = await afterEdit(logOf(nygard), EDITS.new(topic));
    expect(Object.values(files).join('\n').split('\n')).toContain(`# 5. ${title}`);
    expect(notes.flatMap((note) => /^"(.*)" looks like an id/.exec(note)?.[1] ?? [])).toEqual(id ? [id] : []);
  });

  it('a field that already says the right thing', async () => {
    const text = (word) =>
      `---\nstatus: ${word}\n---\n${nygard(2, { status: 'Approved, 2019-03-02 (after a trial)' })}`;
    expect(await edited({ ...cleanLog(), [pathOf(2)]: text('proposed') }, EDITS.status(2, 'accepted'), pathOf(2))).toBe(
      text('accepted'),
    );
  });

  it.each([
    [
      '![Accepted](s/badge/status-accepted-green) by the guild',
      '![Deprecated](s/badge/status-deprecated-green) Deprecated; previously accepted by the guild',
    ],
    ['![Accepted](s/badge/accepted) Accepted', '![Deprecated](s/badge/deprecated) Deprecated'],
    ['Accepted <!-- one word -->', 'Deprecated <!-- one word -->'],
    ['~~Accepted~~', 'Deprecated ~~Accepted~~'],
    ['See the minutes', 'Deprecated; See the minutes'],
  ])('beside the status in %j', async (before, after) => {
    const text = (status) => `# 2. Poll for new mail\n\nStatus: ${status}\n`;
    expect(await edited({ ...cleanLog(), [pathOf(2)]: text(before) }, EDITS.status(2, 'deprecated'), pathOf(2))).toBe(
      text(after),
    );
  });

  it.each(['{ADR-1}', '<https://example.invalid/rfc>', '<!-- an id -->'])(
    'in the field `Supersedes: %s`',
    async (value) => {
      const files = { ...cleanLog(), [pathOf(3)]: `# 3. Host it\n\nStatus: Accepted\nSupersedes: ${value}\n` };
      expect(await edited(files, EDITS.supersede(2, 3), pathOf(3))).toMatch(
        new RegExp(`(?=[^]*${value.replace('{', '\\{')})[^]*0002-poll`),
      );
    },
  );

  it.each([
    [
      `| Record | Status |\n|-|-|\n| ${linkTo(2)} | Accepted (by Ann) |\n`,
      '| Deprecated — previously accepted (by Ann) |',
    ],
    [`- ${linkTo(2)}: Accepted (by Ann)\n`, ': Deprecated — previously accepted (by Ann)'],
    [`- ${linkTo(2)}: Accepted — Poll for mail\n`, ': Deprecated — Poll for mail'],
  ])('in the index row %j', async (page, row) => {
    const files = { ...cleanLog(), 'docs/adr/README.md': page };
    expect(await edited(files, EDITS.status(2, 'deprecated'), 'docs/adr/README.md')).toContain(row);
  });

  it.each([`| ${linkTo(4)} | On hold |\n`, `| ${linkTo(3)} | Accepted |\n| ${linkTo(4)} | Parked |\n`])(
    'the status column of %j',
    async (rows) => {
      const page = `| ADR | Status |\n|-|-|\n${rows}`;
      const log = { [pathOf(3)]: nygard(3), [pathOf(4)]: nygard(4, { status: 'On hold' }), [pathOf(5)]: nygard(5) };
      const files = { ...log, 'docs/adr/README.md': page };
      expect(await edited(files, EDITS.status(5, 'deprecated'), 'docs/adr/README.md')).toContain(
        `| ${linkTo(5)} | Deprecated |`,
      );
    },
  );

  it("an index item's sub-items", async () => {
    const page = `- ${linkTo(3)}\n- ${linkTo(4)}\n  - Go 1.22\n\n  See the minutes.\n`;
    const files = { ...cleanLog(), 'docs/adr/README.md': `${page}\nThe end.\n` };
    expect(await edited(files, EDITS.status(5, 'deprecated'), 'docs/adr/README.md')).toBe(
      `${page}- ${linkTo(5)}\n\nThe end.\n`,
    );
  });

  it('a title whose letters are a guess', async () => {
    const files = { ...cleanLog(), [pathOf(3)]: Buffer.from(nygard(3, { title: '\xcf\xee\xf7\xf2\xe0' }), 'latin1') };
    const { files: after } = await afterEdit(files, EDITS.supersede(2, 3));
    expect(after[pathOf(2)]).toContain(`Superseded by ${linkTo(3)}`);
    expect((await afterEdit(files, EDITS.index())).files['docs/adr/README.md']).toContain(
      '| 0003-host-the-shop-on-bare-metal |',
    );
  });

  it.each([
    (word) => `!!! success "${word}"\n\n    By the board.`,
    (word) => `> [!success] ${word}`,
    (word) => `:::tip[${word}]\nBy the board.\n:::`,
  ])('the frame of a callout whose title is the status %#', async (status) => {
    const files = {
      ...cleanLog(),
      ...Object.fromEntries([2, 3].map((n) => [pathOf(n), nygard(n, { status: status('Accepted') })])),
    };
    const { files: after } = await afterEdit(files, EDITS.supersede(2, 3));
    expect(after[pathOf(2)]).toContain(`${status('Superseded')}\n\nSuperseded by [3. `);
    expect(after[pathOf(3)]).toContain(`${status('Accepted')}\n\nSupersedes [2. `);
  });

  it('an index row under a heading for the old status, with a note', async () => {
    const files = { ...cleanLog(), 'docs/adr/README.md': `# Log\n\n## Accepted\n\n- ${linkTo(2)}\n- ${linkTo(3)}\n` };
    expect((await afterEdit(files, EDITS.status(2, 'deprecated'))).notes).toEqual([
      'docs/adr/README.md:5 still lists ADR-0002 under a heading for accepted records; move it by hand',
    ]);
  });

  it('an index row that is not understood, with a note', async () => {
    const files = { ...cleanLog(), 'docs/adr/README.md': `| A | B |\n|-|-|\n| ${linkTo(2)} | Accepted (EU only) |\n` };
    expect((await afterEdit(files, EDITS.status(2, 'deprecated'))).notes).toEqual([
      'docs/adr/README.md:3 may still list ADR-0002 as accepted; check it by hand',
    ]);
  });

  it('headings whose letters are a guess', async () => {
    const files = logOf((n) => Buffer.from(nygard(n).replace('Context', '\xca\xee\xed\xf2'), 'latin1'));
    expect((await created(files)).match(/^## .*/gm)).toEqual([
      '## Status',
      '## Context',
      '## Decision',
      '## Consequences',
    ]);
  });

  it('a number in a title that is not the id', async () => {
    const files = { ...cleanLog(), [pathOf(2)]: '---\ntitle: <2ms or bust\n---\n# 2. <2ms or bust\n' };
    expect(await edited(files, EDITS.renumber(2, 7), pathOf(7, 'Poll for new mail'))).toBe(
      '---\ntitle: <2ms or bust\n---\n# 7. <2ms or bust\n',
    );
  });
});

describe("other tools' habits", () => {
  it("fills every token of adr-tools' template, and no heading or code", async () => {
    const template =
      '# ADR NUMBER: TITLE\n\nOpened on DATE.\n\n## STATUS\n\nSTATUS\n\n## Why\n\nTITLE is ADR-NUMBER, UP-TO-DATE. `DATE`\n';
    expect(await created({ ...cleanLog(4), 'docs/adr/templates/template.md': template })).toBe(
      `# ADR 5: ${TOPIC}\n\nOpened on DAY.\n\n## STATUS\n\nProposed\n\n## Why\n\n${TOPIC} is ADR-5, UP-TO-DATE. \`DATE\`\n`,
    );
  });

  it.each([
    ['  adrFolder: ./docs/adr', '0003-host-the-shop-on-bare-metal'],
    [
      '  adrFolder: ./adr\n  packages:\n    - name: shop\n      adrFolder: ./docs/adr',
      'shop/0003-host-the-shop-on-bare-metal',
    ],
  ])('gives log4brains the slug as link text %#', async (config, slug) => {
    const files = { ...cleanLog(), '.log4brains.yml': `project:\n${config}\n` };
    expect(await edited(files, EDITS.supersede(2, 3), pathOf(2))).toContain(`Superseded by [${slug}](`);
  });

  it("leaves a template's guidance on statuses as it is", async () => {
    const template = (status) =>
      `## Status\n\n> Say what the guild decided, which may be any one of the words on the line below.\n>\n> Rejected records are kept too, so that nobody has to propose the very same thing again.\n\n${status}\n`;
    const files = { ...cleanLog(4), 'docs/adr/template.md': `# Title\n\n${template('{Accepted|Rejected}')}` };
    expect(await created(files)).toBe(`# 5. ${TOPIC}\n\n${template('Proposed')}`);
  });

  it('keeps braces and angle brackets text for MDX', async () => {
    expect(await created(cleanLog(4), 'Route {id} in <5ms')).toMatch(/^# 5\. Route \\\{id\\\} in \\<5ms\n/);
  });

  it.each([
    [{ 'index.md': '# Ours\n' }, 'index.md', '<!--'],
    [{ 'index.mdx': '# Ours\n' }, 'index.mdx', '{/*'],
    [{ 'index.md': `- ${linkTo(1)}\n`, 'README.md': '# How to\n' }, 'index.md', '<!--'],
    [{ 'index.md': '# Home\n', 'README.md': '# How to\n' }, 'README.md', '<!--'],
  ])('among %j, the index is %s', async (pages, name, comment) => {
    const before = {
      ...cleanLog(),
      ...Object.fromEntries(Object.entries(pages).map(([page, text]) => [`docs/adr/${page}`, text])),
    };
    const { files } = await afterEdit(before, EDITS.index());
    expect(Object.keys(files).filter((path) => files[path] !== before[path])).toEqual([`docs/adr/${name}`]);
    expect(files[`docs/adr/${name}`]).toContain(`${comment} adr-guard:index:start`);
    expect((await afterEdit(files, EDITS.index())).files).toEqual(files);
  });
});

it.each([
  '[proposed | accepted | superseded by [ADR-0044](0044-sample.md)]',
  '[accepted | superseded by [ADR-0044](0044-sample.md) | rejected | ...]',
])("takes a template's sample successor for one of its choices: %s", async (choices) => {
  const template = `# [title]\n\n* Status: ${choices}\n\n## Context\n\n## Decision\n`;
  expect(await created({ ...cleanLog(4), 'docs/adr/template.md': template })).toMatch(/^\* Status: proposed$/m);
});

describe('an index that is kept by hand', () => {
  const README = 'docs/adr/README.md';
  const indexOf = (head, row) => ({
    ...cleanLog(4),
    [README]: `# Decisions\n\n${head}${[1, 2, 3, 4].map((number) => `${row(linkTo(number))}\n`).join('')}`,
  });

  it('keeps a date with the status that it belongs to', async () => {
    const files = indexOf('', (link) => `- ${link} - accepted 2019-05-06`);
    expect(await edited(files, EDITS.status(2, 'deprecated'), README)).toContain(
      `- ${linkTo(2)} - deprecated — previously accepted 2019-05-06\n`,
    );
  });

  it('ticks no box for a new record', async () => {
    const files = indexOf('', (link) => `- [x] ${link}`);
    expect(await edited(files, EDITS.new(TOPIC), README)).toMatch(/^- \[ \] .*0005/m);
  });

  it('gives a proposal no day of acceptance', async () => {
    const head = '| Record | Written | Accepted on |\n| --- | --- | --- |\n';
    const dated = logOf((number) => nygard(number).replace('\n\n', '\n\nDate: 2019-05-01\n\n'));
    const files = { ...indexOf(head, (link) => `| ${link} | 2019-05-01 | 2019-05-06 |`), ...dated };
    expect(await edited(files, EDITS.new(TOPIC), README)).toMatch(/0005.*\) \| DAY \| +\|$/m);
  });
});
