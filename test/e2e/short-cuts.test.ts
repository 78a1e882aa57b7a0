import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LOG_ABOUT_CODE, linkTo, nameOf, nygard, pathOf } from '../support/records.js';
import { COMMIT, guardedRepository } from '../support/sandbox.js';

const NO_LEGACY = JSON.stringify({ forbid_pattern: [{ pattern: '^import legacy', path_glob: 'web/*/*.py' }] });

const FILES = {
  ...LOG_ABOUT_CODE,
  // The link works only on a site.
  [pathOf(1)]: nygard(1, { context: `See [hosting](adr/${nameOf(3)}), and [the logo](/img/logo.png).` }),
  [pathOf(3)]: nygard(3, { decision: 'It starts in `lib/boot.py:Boot`.' }),
  [pathOf(5)]: `${nygard(5)}\n## Enforcement\n\n\`\`\`json\n${NO_LEGACY}\n\`\`\`\n`,
  'docusaurus.config.js': '',
  'lib/boot.py': 'def Boot():\n    serve()\n',
  'lib/other.py': 'x = 1\n',
  'web/cart/view.py': 'y = 1\n',
};

/** What the hook says of the staged files, and whether it left without listing a tree. */
function hook(box) {
  const { status, output } = box.run('git add -A && rm -f ../trace; GIT_TRACE="$PWD/../trace" adr-guard pre-commit');
  return { status, output, isQuick: !/ls-tree/.test(box.read('../trace')) };
}

/** Has git keep these files in base64, which no check can read. */
function underFilter(box, glob) {
  box.ok("git config filter.pack.clean base64 && git config filter.pack.smudge 'base64 -d'");
  box.write({ '.gitattributes': `${glob} filter=pack\n` }).ok('git add --renormalize .');
  return box.save();
}

it('says with its cache and its early exit what a full, cold check says, whatever came before', () => {
  const append = (text) => (old) => `${old}\n${text}\n`;
  const prepend = (text) => (old) => `${text}${old}`;
  const remove = undefined;
  const editsOf = (paths, ...edits) => fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...edits));
  const change = fc.oneof(
    editsOf(
      [1, 2, 3, 5].map((number) => pathOf(number)),
      append('It took some time.'),
      append('This ADR supersedes ADR-0004.'),
      append('It is in `lib/other.py`.'),
      append('See [this](0044-gone.md).'),
      append('See ADR-0044, and [the guide](../guide.md#adr-0044-keep-it).'),
      (old) => old.replace('Accepted', 'Deprecated'),
    ),
    editsOf(['docusaurus.config.js', 'mkdocs.yml', 'img/icon.png', 'web/cart/view.py'], append(''), remove),
    editsOf(
      ['lib/boot.py'],
      (old) => old.replace(/boot/i, (name) => (name === 'Boot' ? 'boot' : 'Boot')),
      (old) => (old.startsWith('/*') ? old.slice(3, -3) : `/*\n\n${old}*/\n`),
      (old) => old.replace(/^/gm, '# '),
      append('y = 2'),
    ),
    editsOf(['web/cart/view.py', 'src/new.py'], prepend('\ufeffimport legacy\n'), append('sleep(1)'), append('y = 2')),
    editsOf(
      ['lib/other.py', 'lib/more.py'],
      prepend('# @generated\n'),
      (old) => old.replace(/.*\n/, ''),
      append('# ADR-0002'),
      () => Buffer.from('\ufeff# ADR-0044\n', 'utf16le'),
      remove,
    ),
    editsOf(
      ['README.md', 'docs/guide.md', 'DECISIONS.md', 'archive/0044-gone.md', 'pay/adr/0001-cards.md'],
      append('It follows ADR-0001.'),
      append('It follows ADR-0044.'),
      append('## ADR-0044: Keep it\n\nWe do.'),
      append(`See [it](adr/${nameOf(1)}).`),
      () => nygard(1, { context: 'See ADR-0045.' }),
      remove,
    ),
    { weight: 3, arbitrary: editsOf(['lib/plain.py', 'tools/run.py'], append('y = 2'), prepend('\ufeff'), remove) },
  );
  const ending = fc.constantFrom(
    'commit',
    'commit',
    'commit',
    'commit unseen',
    'leave staged',
    'give up',
    'commit, switch',
  );
  const steps = fc.array(fc.tuple(change, ending), { minLength: 12, maxLength: 12 });
  const filtered = fc.constantFrom(undefined, undefined, 'docs/adr/*.md', '*.py');
  const seen = { quick: 0, withFindings: 0 };
  // Only a full check says which earlier versions it could not read.
  const verdictIn = ({ status, output }) => [status, output.replace(/^note: .*\n/gm, '')];
  const property = fc.property(filtered, steps, (glob, history) => {
    const box = guardedRepository(FILES);
    if (glob) underFilter(box, glob);
    box.ok('git branch other && git checkout -q other && git checkout -q main && adr-guard pre-commit');
    for (const [[path, edit], end] of history) {
      if (edit) box.write({ [path]: edit(box.has(path) ? box.read(path) : '') });
      else box.ok(`rm -f ${path}`);
      if (end !== 'commit unseen') {
        const said = hook(box);
        expect(verdictIn(said)).toEqual(verdictIn(box.run('adr-guard pre-commit --no-cache')));
        seen.quick += Number(said.isQuick);
        seen.withFindings += Number(/^(?:error|warning)/m.test(said.output));
      }
      if (end.startsWith('commit')) box.save();
      if (end.endsWith('switch')) box.ok('git checkout -q -');
      if (end === 'give up') box.ok('git reset -q --hard');
    }
    expect(box.json('verify --drift')).toEqual(box.json('verify --drift --no-cache'));
  });
  fc.assert(property, { numRuns: Math.ceil(fc.readConfigureGlobal().numRuns / 25) });
  expect(Math.min(seen.quick, seen.withFindings)).toBeGreaterThan(5);
});

function warmedUp(box = guardedRepository(FILES)) {
  expect(box.write({ 'lib/first.py': '' }).ok(COMMIT)).toBe('');
  return box;
}
const withFiles = (files) => warmedUp(guardedRepository({ ...FILES, ...files }));

describe('a commit of code', () => {
  const waiver = '# adr-guard-disable-next-line violated-decision\n';
  const far = 'x = 1\n'.repeat(200);

  it('leaves early where it concerns no record', () => {
    expect(hook(warmedUp().write({ 'lib/other.py': 'x = 2\n', 'lib/new.py': '' })).isQuick).toBe(true);
  });

  it('leaves early with pages, citations of records in force, kept symbols, and edits far from an old fault', () => {
    const box = withFiles({ 'lib/a.py': `# As ADR-0002 asks.\n${far}`, 'README.md': '# Shop\n' });
    const change = {
      'lib/a.py': `# As ADR-0002 asks.\n${far}y = 2\n`,
      'lib/boot.py': 'def Boot():\n    pass  # ADR-0003\n',
      'README.md': `# Shop\n\nSee [it](${pathOf(3)}).\n`,
      'docs/guide.md': '# Guide\n',
    };
    expect(hook(box.write(change))).toEqual({ status: 0, output: '', isQuick: true });
    expect(hook(box.save().write({ 'lib/b.py': '' })).isQuick).toBe(true);
  });

  it.each([
    ['a folder that is named for decisions', {}, 'pay/decisions'],
    ['the folder that `.adr-dir` names', { '.adr-dir': 'pay/why\n' }, 'pay/why'],
    ['the folder that `adrs.toml` names', { 'adrs.toml': 'adr_dir = "pay/why"\n' }, 'pay/why'],
  ])('checks the first record in %s', (_, files, folder) => {
    const record = nygard(1, { context: 'See [this](0044-gone.md).' });
    expect(hook(withFiles(files).write({ [`${folder}/${nameOf(1)}`]: record })).output).toContain('broken-link');
  });

  it.each([
    ['broken-link', 'See [it](../guide.md#mail).', 'docs/guide.md', '# Mail\n'],
    ['unknown-reference', 'See ADR-0044.', 'DECISIONS.md', '## ADR-0044: Keep it\n\nWe do.\n'],
  ])('hears of %s once a page loses the heading that a record relies on', (rule, context, path, text) => {
    const box = withFiles({ [pathOf(1)]: nygard(1, { context }), [path]: text });
    expect(hook(box.write({ [path]: '# Other\n' })).output).toContain(rule);
  });

  it('hears that a section which a record cites is commented out from afar', () => {
    const page = (open, close) => `${far}\n${open}\n${far}\n## ADR-0044: Keep it\n\n${far}\n${close}\n`;
    const box = withFiles({ [pathOf(1)]: nygard(1, { context: 'See ADR-0044.' }), 'DECISIONS.md': page('', '') });
    expect(hook(box.write({ 'DECISIONS.md': page('<!--', '-->') })).output).toContain('unknown-reference');
  });

  it.each([
    ['violated-decision', 'src/a.py', `${waiver}sleep(1)\n`, `${waiver}x = 1\nsleep(1)\n`],
    ['violated-decision', 'src/a.py', '# @generated\nsleep(1)\n', 'sleep(1)\n'],
    ['violated-decision', 'web/cart/a.py', '', '\ufeffimport legacy\r\n'],
    [
      'retired-citation',
      'lib/a.py',
      '# Once asked for by the superseded\n# ADR-0002.\n',
      '# Asked for by\n# ADR-0002.\n',
    ],
    ['retired-citation', 'lib/a.py', `# @generated\n${far}# As ADR-0002 asks.\n`, `${far}# As ADR-0002 asks.\n`],
    ['retired-citation', 'lib/a.py', `${far}\0${far}# As ADR-0002 asks.\n`, `${far}${far}# As ADR-0002 asks.\n`],
    ['retired-citation', 'a.sql', `-- +goose Up\n${far}-- As ADR-0002 asks.\n`, `${far}-- As ADR-0002 asks.\n`],
    ...[
      ['```', '```'],
      ['<!--', '-->'],
    ].map(([open, close]) => {
      const page = (...ends) => `# Guide\n\n${far}\n${ends[0]}\n${far}\nAs ADR-0099 asks.\n\n${far}${ends[1]}\n`;
      return ['unknown-reference', 'docs/guide.md', page(open, close), page('', '')];
    }),
    ['unknown-reference', 'notes.text', 'Jobs follow ADR\n0003 here.\n', 'Jobs follow ADR 0099 here.\n'],
    ['stale-path', 'lib/boot.py', 'def Boot(): ...\n', 'def boot(): ...\n'],
    ['stale-path', 'lib/boot.py', 'x = 1\nfunc Boot() {}\n', '/*\nx = 1\nfunc Boot() {}\n*/\n'],
  ])('hears of %s in %s %#', (rule, path, before, after) => {
    expect(hook(withFiles({ [path]: before }).write({ [path]: after })).output).toContain(`warning[${rule}]`);
  });

  it.each([
    ['error[broken-link]', 'rm docusaurus.config.js'],
    ['warning[stale-path]', 'mkdir shop && git mv web/cart shop/cart'],
  ])('hears of %s after `%s`', (finding, change) => {
    const box = withFiles({ 'web/keep.js': '' });
    box.ok(change);
    expect(hook(box).output).toContain(finding);
  });

  it('hears of a link from the root whose folder it brings', () => {
    const box = withFiles({ [pathOf(1)]: nygard(1, { context: 'See [the plan](/plans/a.xls).' }) });
    expect(hook(box.write({ 'plans/b.xls': '' })).output).toContain('broken-link');
  });

  it.each(['../../lib/./other.py', '../../lib/other.py?from=a.md'])('hears that it breaks the link %s', (url) => {
    const box = withFiles({ [pathOf(1)]: nygard(1, { context: `See [it](${url}).` }) });
    box.ok('rm lib/other.py');
    expect(hook(box).output).toContain('broken-link');
  });

  it('is read from the disk under a filter', () => {
    const box = warmedUp(underFilter(guardedRepository(FILES), '*.py'));
    expect(hook(box.write({ 'lib/a.py': '# As ADR-0002 asks.\n' })).output).toContain('retired-citation');
  });

  it('fails each time where `dirs` holds no record', () => {
    const box = guardedRepository(FILES)
      .configure({ dirs: ['nope'] })
      .save()
      .write({ 'lib/a.py': '' });
    expect([hook(box).status, hook(box).status]).toEqual([2, 2]);
  });
});

describe('the cache', () => {
  const claim = { status: `Accepted\n\nSupersedes ${linkTo(3)}` };

  it('keeps nothing of what a filter stored', () => {
    const box = underFilter(guardedRepository(FILES), 'docs/adr/*.md');
    box.record(3, { status: 'Deprecated' }).ok(`git checkout -qb topic && ${COMMIT}; git checkout -q main`);
    expect(hook(box.record(7, claim)).output).toContain('error[stale-status]');
  });

  it('does not answer with what it read before git knew of the filter', () => {
    const box = underFilter(guardedRepository(FILES), 'docs/adr/*.md');
    box.run('git checkout -q HEAD^ && adr-guard verify --rev main; git checkout -q main');
    expect(hook(box.record(7, claim)).output).toContain('error[stale-status]');
  });
});
