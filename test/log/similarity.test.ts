import { expect, it } from 'vitest';
import { TitleIndex } from '../../src/log/similarity.js';

const TITLES = [
  'Cache product pages at the edge',
  'Store invoices in PostgreSQL',
  'Authentication strategy',
  '採用消息隊列發送郵件',
  ...['logging', 'metrics', 'billing', 'search', 'backups', 'alerts'].map(
    (part) => `Storefront platform architecture for ${part}`,
  ),
];
const index = new TitleIndex(TITLES.map((title) => ({ title, path: title })));
const similarTo = (topic) => index.similarTo(topic, 0.6).map(({ record }) => record.title);

it.each([
  ['Edge caching of product pages', TITLES[0]],
  ['Should we store our invoices in Postgres?', TITLES[1]],
  ['Keep invoices in PostgreSQL', TITLES[1]],
  ['What authentication strategy should we use?', TITLES[2]],
  ['使用消息隊列發送郵件', TITLES[3]],
])('finds the duplicate of %j', (topic, title) => {
  expect(similarTo(topic)).toEqual([title]);
});

it.each([
  'Storefront platform architecture for payments',
  'Testing strategy',
  'Store thumbnails in S3',
  'How should we?',
])('finds nothing like %j', (topic) => {
  expect(similarTo(topic)).toEqual([]);
});
