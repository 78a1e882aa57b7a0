import { describe, expect, it } from 'vitest';
import { LANGUAGES, logIn } from '../support/languages.js';
import { findingsOf, logsOf } from '../support/memory.js';

async function claimsIn(files) {
  const { supersessions } = await logsOf(files);
  const marks = ({ partial, claims }) => (partial ? '~' : '') + (claims.some(({ plain }) => plain) ? '' : '?');
  return supersessions.map((pair) => `${pair.newer.number}>${pair.older.number}${marks(pair)}`).join(' ');
}

const fifth = async (files) => (await logsOf(files)).records.find(({ number }) => number === 5);

describe.each(Object.entries(LANGUAGES))('%s', (code, { accepted, statuses, inStatus, inDecision }) => {
  it('finds nothing wrong with a clean log, and knows its language and sections', async () => {
    expect(await findingsOf(logIn(code))).toEqual([]);
    const { facts } = await fifth(logIn(code));
    expect([facts.language, facts.sections]).toEqual([code, 'status|context|decision|consequences']);
  });

  const cases = Object.entries(statuses).flatMap(([kind, written]) => written.map((status) => [status, kind]));
  it.each(cases)('reads the status %j as %s', async (status, kind) => {
    expect((await fifth(logIn(code, { status }))).status).toBe(kind);
  });

  it.each(Object.entries(inStatus))('reads %j below the status as %j', async (line, claims) => {
    expect(await claimsIn(logIn(code, { status: `${accepted}\n\n${line}` }))).toBe(claims);
  });

  it.each(Object.entries(inDecision))('reads %j in the decision as %j', async (decision, claims) => {
    expect(await claimsIn(logIn(code, { decision }))).toBe(claims);
  });
});
