import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT } from './sandbox.js';

export const readPage = (path) => readFileSync(join(PROJECT, path), 'utf8');

/** Every page that we write for people, from the root of the project. */
export const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(PROJECT, 'docs'), { recursive: true }).map((name) => `docs/${name.replaceAll('\\', '/')}`),
].filter((path) => path.endsWith('.md'));

/** A page's code blocks in order, each with its language and the paragraph in front of it. */
export function blocksOf(page) {
  const blocks = readPage(page).matchAll(/((?:^[^`\n].*\n|^`[^`].*\n)*)\n```(\w+)\n([\s\S]*?)^```$/gm);
  return Array.from(blocks, ([, lead, language, body]) => ({ lead, language, body }));
}
