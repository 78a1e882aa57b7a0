import { expect, it } from 'vitest';
import { formatOf } from '../../src/formats/registry.js';
import { readRecordText } from '../../src/record/read.js';

const tagsIn = (text, name = 'a.md') => readRecordText(text, formatOf(name)).tags;
const below = (fields) => `# 1. Keep a log\n\n${fields}\n\n## Decision\n\nWe do it.\n`;

it.each([
  `---\ntags: [mail, job queue]\n---\n${below('')}`,
  `---\ntags:\n  - mail\n  - "job queue"\n---\n${below('Tags: Mail')}`,
  `+++\n[taxonomies]\ntags = ["mail", "job queue"]\n+++\n${below('')}`,
  below('- **Tags:** mail; job queue.'),
  below('Keywords: `mail` `job queue`'),
  below('Tags:\n\n- mail\n- job queue'),
  below('| Status | Accepted |\n|-|-|\n| Tags | mail, job queue |'),
  below('| Status | Tags |\n|-|-|\n| Accepted | mail, job queue |'),
  below('## Tags\n\nmail, job queue'),
  below('Status: Angenommen\nSchlagwörter: mail, job queue'),
])('reads the tags of %j', (text) => {
  expect(tagsIn(text)).toEqual(['mail', 'job queue']);
});

it('reads them in the other markups', () => {
  expect(tagsIn('1. Keep a log\n=============\n\n:Tags: mail, jobs\n', 'a.rst')).toEqual(['mail', 'jobs']);
  expect(tagsIn('= 1. Keep a log\n:tags: mail, jobs\n', 'a.adoc')).toEqual(['mail', 'jobs']);
});

it('splits a line without commas at its spaces, and keeps the one item of a list whole', () => {
  expect(tagsIn(below('Tags: #mail c++'))).toEqual(['mail', 'c++']);
  expect(tagsIn(`---\ntags: [job queue]\n---\n${below('')}`)).toEqual(['job queue']);
  expect(tagsIn(`---\ntags:\n  - job queue\n---\n${below('')}`)).toEqual(['job queue']);
});

it.each([
  below('Tags: [list of tags] <!-- optional -->'),
  below('Tags: none'),
  below('## Options\n\n### Git\n\nTags: v1, v2'),
  below('## Context\n\n- **Tags:** every image gets one, and we never move it'),
  below('## Tags\n\nEvery image is tagged with its commit, and we never move a tag once it is pushed.'),
])('finds none in %j', (text) => {
  expect(tagsIn(text)).toBeUndefined();
});
