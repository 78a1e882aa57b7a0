import { describe, expect, it } from 'vitest';
import { expectBlocksAndPasses } from '../support/packed.js';
import { fromConda, fromNpm, online, sourceUrl, typed } from '../support/programs.js';
import { COMMIT } from '../support/sandbox.js';

// Each route is taken from the manual, as it is written there.

const MANUAL = 'docs/guides/install.md';
const blockAfter = (words) => new RegExp(`^${words}[^\\n]*\\n\\n\`\`\`sh\\n([\\s\\S]*?)\`\`\``, 'm');
const rowOf = (installer) => new RegExp(`^\\| ${installer} \\| \`(.*)\` \\|$`, 'm');

/** npm 12 needs a later Node than adr-guard does. */
const npm = (version) => [
  fromNpm(`npm@${version}`, ['npm', 'npx']),
  ...(version < 12 ? [] : [fromConda('nodejs=24', ['node'])]),
];

function follow(box, block, tarballLine) {
  const lines = block.trim().split('\n');
  box.ok(['set -e', ...(tarballLine ? [tarballLine, lines.at(-1)] : lines)].join('\n'));
}

function expectTeammateGuarded(box, install, guard) {
  box.ok(`${guard} doctor && ${COMMIT} && git push -q && cd .. && rm -rf work && git clone -q origin.git work`);
  box.ok(`${install} && ${guard} doctor`);
  expectBlocksAndPasses(box);
}

describe.each(['a git URL', 'a tarball'])('from %s', (source) => {
  const orTarball = (installer) => source === 'a tarball' && typed(MANUAL, rowOf(installer));

  it.each([10, 11, 12])("npm %i guards a Node project, and a teammate's clone", (version) => {
    const box = online({}, ...npm(version));
    expect(box.run('npm --version').stdout).toMatch(new RegExp(`^${version}\\.`));
    follow(box, typed('README.md', blockAfter('In a Node project')), orTarball('npm'));
    expectTeammateGuarded(box, 'npm ci', 'npx --no adr-guard');
    expect(box.ok('npx --no adr-guard help')).toContain('Usage: adr-guard');
    expect(box.ok('npx --no adr-guard verify --help')).toContain('Usage: adr-guard verify');
    expect(box.run('npx --no -- adr-guard --version').stdout).toMatch(/^2\.\d+\.\d+\n$/);
    expect(JSON.parse(box.run('npx --no adr-guard verify --strict --format json').stdout).records).toBe(6);
  });

  it.each([10, 11, 12])('npm %i guards a repository with no package.json', (version) => {
    const box = online({}, ...npm(version));
    box.ok('git rm -q package.json && git commit -qm plain');
    if (source === 'a tarball')
      expect(box.ok(typed(MANUAL, /`(npx --yes .*?)`/))).toContain('No findings in 5 records');
    follow(box, typed(MANUAL, blockAfter('Install adr-guard once')), orTarball('npm, with no `package.json`'));
    expect(box.ok('adr-guard doctor > /dev/null && git status --porcelain')).toBe('');
    expectBlocksAndPasses(box);
  });

  it.each([
    ['pnpm 12', 'pnpm@12', 'pnpm', 'pnpm exec adr-guard'],
    ['Yarn 1', 'yarn@1', 'Yarn', 'yarn adr-guard'],
    ['Yarn 4', '@yarnpkg/cli-dist@4', 'Yarn', 'yarn adr-guard'],
    ['Bun', 'bun@1', 'Bun', 'bun run adr-guard'],
  ])("%s guards a teammate's clone", (name, spec, row, guard) => {
    const program = row.toLowerCase();
    const box = online({}, fromNpm(spec, [program]));
    // Yarn 4 takes no URL without a host, so git is told to read one as the local path.
    const url = name === 'Yarn 4' ? 'https://git.invalid/team/guard.git' : undefined;
    if (url) box.ok(`git config --global url.${sourceUrl()}.insteadOf ${url}`);
    if (program === 'pnpm') box.ok('rm package.json && pnpm init');
    follow(box, typed(MANUAL, blockAfter(`With ${name}[,:]`), url), orTarball(row));
    expectTeammateGuarded(box, `${program} install`, guard);
  });
});
