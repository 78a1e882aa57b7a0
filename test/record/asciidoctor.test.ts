import { LoggerManager, load, MemoryLogger } from '@asciidoctor/core';
import { decodeString } from 'micromark-util-decode-string';
import { expect, it } from 'vitest';
import { comparable, corpusOf, everyVersion, outlineOf } from '../support/markups.js';

const wordsIn = (html) => comparable(decodeString(html.replace(/<[^>]*>/g, '')));

/** In the secure mode an include becomes a link, and no file is opened. */
async function readingOf({ text }) {
  const logger = new MemoryLogger();
  LoggerManager.logger = logger;
  const document = await load(text, { safe: 'secure', attributes: { relfilesuffix: '.adoc', showtitle: '' } });
  const html = await document.convert();
  const headings = [...html.matchAll(/<h(\d)\b[^>]*>(.*?)<\/h\1>/gs)].map(
    ([, level, words]) =>
      `${level} ${wordsIn(words.replace(/^(?:\d+\.)+ /, document.hasAttribute('sectnums') ? '' : '$&'))}`,
  );
  const links = [...html.matchAll(/<a href="([^"#][^"]*)"/g)].map(([, url]) => decodeString(url));
  const warnings = logger.getMessages().filter((message) => /WARN|ERROR/.test(message.getSeverity()));
  return { headings, links: [...new Set(links)].filter((url) => !url.startsWith('mailto:')).sort(), warnings };
}

const ours = [];
for await (const file of everyVersion('adoc')) ours.push(file);

it('finds the headings and links that Asciidoctor finds', async () => {
  for (const file of [...ours, ...corpusOf('adoc')]) {
    const { headings, links } = await readingOf(file);
    const own = outlineOf(file);
    // To Asciidoctor, an anchor that the page lacks is one of the page still.
    expect
      .soft({ ...own, links: own.links.filter((url) => !url.startsWith('ref:')) }, file.name)
      .toEqual({ headings, links });
  }
});

it('writes nothing that Asciidoctor warns of', async () => {
  expect((await readingOf({ text: '= T\n\n==== Too deep\n' })).warnings).toHaveLength(1);
  for (const file of ours)
    expect
      .soft(
        (await readingOf(file)).warnings.map((one) => one.getText()),
        file.name,
      )
      .toEqual([]);
});
