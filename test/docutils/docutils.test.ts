import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { formatOf } from '../../src/formats/registry.js';
import { parseDocument } from '../../src/record/document.js';
import { comparable, corpusOf, everyVersion, outlineOf } from '../support/markups.js';
import { elementsOf } from '../support/site.js';

// Needs a Python with docutils. `PYTHON` names another than `python3`.

const ours = [];
for await (const file of everyVersion('rst')) ours.push(file);
const files = [...ours, ...corpusOf('rst')];
const script = fileURLToPath(new URL('outline.py', import.meta.url));
const input = JSON.stringify(files.map(({ text }) => text));
const readings = JSON.parse(execFileSync(process.env.PYTHON ?? 'python3', [script], { input, maxBuffer: 2 ** 30 }));

it('finds the headings and links that docutils finds', () => {
  for (const [order, file] of files.entries()) {
    const { headings, links } = readings[order];
    expect.soft(outlineOf(file), file.name).toEqual({
      headings: headings.map(([level, words]) => `${level} ${comparable(words)}`),
      links: [...new Set(links)].filter((url) => !url.startsWith('mailto:')).sort(),
    });
  }
});

it('renders every word that docutils does', () => {
  for (const [order, { name, path, text }] of files.entries()) {
    const [{ text: shown }] = elementsOf(`<main>${formatOf(path).toHtml(parseDocument(text, formatOf(path)))}</main>`);
    const rendered = comparable(shown);
    // The stand-ins for Sphinx's links show their address too.
    const lost = readings[order].words.filter((words) => !rendered.includes(comparable(words.replace(/<.*>$/s, ''))));
    expect.soft(lost, name).toEqual([]);
  }
});

it('writes nothing that docutils warns of', () => {
  expect(ours.flatMap(({ name }, order) => readings[order].warnings.map((warning) => `${name}: ${warning}`))).toEqual(
    [],
  );
});
