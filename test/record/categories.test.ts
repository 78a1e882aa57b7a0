import { expect, it } from 'vitest';
import { labelKey } from '../../src/log/label-key.js';
import { categoriesOf, hasLabels } from '../../src/log/labels.js';
import { blame, logsOf } from '../support/memory.js';
import { cleanLog, nygard, pathOf } from '../support/records.js';

const inData = (data) => `---\n${data}\n---\n\n${nygard(6)}`;
const inText = (field) => nygard(6).replace('## Status', `${field}\n\n## Status`);
const recordOf = async (text) => (await logsOf({ [pathOf(6)]: text })).records[0];

it.each([
  inData('category:\n  - Cloud Platform\n  - "data"'),
  inData('category: [Cloud Platform, data, cloud-platform]'),
  inData('category: ["Cloud Platform", \'data\']'),
  inData('category: "Cloud Platform, data"'),
  inData('categories:\n- Cloud Platform\n- data'),
  `+++\ncategory = ["Cloud Platform", "data"]\n+++\n\n${nygard(6)}`,
  inText('Category:\n\n- Cloud Platform\n- data'),
  ...['、', '，', '; ', '；'].map((mark) => inText(`Category: Cloud Platform${mark}data`)),
])('reads each category of %j', async (text) => {
  const record = await recordOf(text);
  expect(categoriesOf(record)).toEqual(['Cloud Platform', 'data']);
  for (const typed of ['cloud-platform', 'Data', 'core、data'])
    expect(hasLabels(record, { categories: [typed] })).toBe(true);
  expect(hasLabels(record, { categories: ['cloud'] })).toBe(false);
});

it('cuts no name short', async () => {
  const many = Array.from({ length: 30 }, (_, order) => `department number ${order}`);
  expect(categoriesOf(await recordOf(inText(`Category: ${many.join(', ')}`)))).toEqual(many);
  expect(categoriesOf(await recordOf(inText('Category: Data (cache, disk), core')))).toEqual([
    'Data (cache, disk)',
    'core',
  ]);
  for (const list of ['\n  - "Risk, audit"\n  - core', ' ["Risk, audit", core]']) {
    const record = await recordOf(inData(`category:${list}`));
    expect(categoriesOf(record)).toEqual(['Risk, audit', 'core']);
    expect(hasLabels(record, { categories: ['risk, audit'] })).toBe(true);
  }
});

it('compares labels by their words, and keeps the signs of a name', () => {
  expect(['CI/CD', 'ci_cd', '#ci-cd', 'C++', 'C#', 'C', '🔒'].map(labelKey)).toEqual([
    'ci-cd',
    'ci-cd',
    'ci-cd',
    'c++',
    'c#',
    'c',
    '🔒',
  ]);
});

it.each([
  [inText('Category: Cloud Platform、data'), []],
  [inText('Category: data, pets'), ['error unknown-category']],
  [inData('category:\n  - pets\n  - data'), ['error unknown-category']],
  [inData('category:\n  - data\n  - pets'), ['warning unknown-category']],
  [inData('categories: [pets]'), ['warning unknown-category']],
])('judges the categories of %j', async (text, findings) => {
  expect(await blame([cleanLog()], { ...cleanLog(), [pathOf(6)]: text })).toEqual([findings, 0]);
});
