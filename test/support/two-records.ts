import { expect, it } from 'vitest';
import { findingsOf, logsOf } from './memory.js';
import { cleanLog, linkTo, nameOf, pathOf } from './records.js';

// A log in which record 2 is the old one. In a wording, `@6` is a link to record 6, and `%6` its file.

export const TITLE_6 = 'Rotate signing certificates yearly';
export const linked = (text) =>
  text
    .replace(/@(\d)/g, (_, number) => linkTo(Number(number)))
    .replace(/%(\d)/g, (_, number) => nameOf(Number(number)));
export const BODY = '## Context\n\nMail is late.\n\n## Decision\n\nWe poll.\n\n## Consequences\n\nLife goes on.\n';
export const withText = (text, others = {}) => ({ ...cleanLog(6), ...others, [pathOf(2)]: linked(text) });
export const withTop = (top, others = {}) => withText(`# 2. Poll for new mail\n\n${top}\n\n${BODY}`, others);
export const withField = (field) => ({
  ...cleanLog(6),
  [pathOf(6)]: linked(`# 6. ${TITLE_6}\n\n- Status: Accepted\n- ${field}\n\n${BODY}`),
});

/** The status of record 2, then each pair, with `p` for partial and `?` for uncertain, and `!` if anything blocks. */
export async function answerFor(files) {
  const { byPath, supersessions } = await logsOf(files);
  const pairs = supersessions.map(
    ({ newer, older, partial, certain }) => `${newer.number}>${older.number}${partial ? 'p' : ''}${certain ? '' : '?'}`,
  );
  const blocks = (await findingsOf(files)).some((finding) => finding.startsWith('error'));
  return [byPath.get(pathOf(2)).status, ...pairs.sort(), ...(blocks ? ['!'] : [])].join(' ');
}

export const reads = (filesOf, rows) =>
  it.each(rows)('%j is %s', async (text, answer) => expect(await answerFor(filesOf(text))).toBe(answer));
