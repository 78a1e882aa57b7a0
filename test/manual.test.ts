import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { slug } from 'github-slugger';
import { expect, it } from 'vitest';
import { commandName } from '../src/cli/command-spec.js';
import { allCommands } from '../src/cli/commands.js';
import { configJsonSchema } from '../src/repo/config/schema.js';
import { PAGES, readPage } from './support/pages.js';
import { PROJECT } from './support/sandbox.js';

const withoutBlocks = (page) => readPage(page).replace(/^ *(`{3,})[\s\S]*?^ *\1$/gm, '');
const anchorsOf = (page) => Array.from(withoutBlocks(page).matchAll(/^#+ (.*)/gm), ([, title]) => slug(title));

function linksOf(page) {
  const links = withoutBlocks(page)
    .replace(/(`+).*?\1/g, '')
    .matchAll(/\]\(([^):#]*)(?:#([^)]*))?\)/g);
  return Array.from(links, ([, path, anchor]) => ({
    path: path ? posix.join(posix.dirname(page), path) : page,
    anchor,
  }));
}

it.each(PAGES)('%s links only to pages and headings that exist', (page) => {
  const isDead = ({ path, anchor }) =>
    !existsSync(join(PROJECT, path)) || (anchor && !anchorsOf(path).includes(anchor));
  expect(linksOf(page).filter(isDead)).toEqual([]);
});

it('lists every page in the contents', () => {
  const listed = ['docs/README.md', ...linksOf('docs/README.md').map(({ path }) => path)];
  expect(PAGES.filter((page) => page.startsWith('docs/') && !listed.includes(page))).toEqual([]);
});

it('has every command and flag in the reference', () => {
  const page = readPage('docs/reference/commands.md');
  const names = allCommands()
    .filter(({ isHidden }) => !isHidden)
    .flatMap((spec) => [`\`${commandName(spec)}`, ...spec.options.map(({ long }) => long)]);
  expect(names.filter((name) => !page.includes(name))).toEqual([]);
});

it('has every setting in the reference', () => {
  const page = readPage('docs/reference/configuration.md');
  const { properties } = configJsonSchema();
  const keys = [...Object.keys(properties), ...Object.keys(properties.preCreate.properties)];
  expect(keys.filter((key) => key !== 'preCreate' && !page.includes(`${key}\``))).toEqual([]);
});
