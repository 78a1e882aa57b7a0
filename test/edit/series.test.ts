import fc from 'fast-check';
import { load, YAML11_SCHEMA } from 'js-yaml';
import { remark } from 'remark';
import remarkMdx from 'remark-mdx';
import { parse as parseToml } from 'smol-toml';
import { expect, it } from 'vitest';
import { afterEdit, EDITS } from '../support/editing.js';
import { awkwardTitle, madeUpLog } from '../support/made-up-logs.js';
import { listingOf, verdictsOf } from '../support/memory.js';

/** By parsers that the product does not read with. It throws on anything invalid. */
function parsed(text) {
  const [head = '', fence, data = ''] = /^(---|\+\+\+)\r?\n([\s\S]*?\n)\1\r?\n/.exec(text) ?? [];
  const body = text.slice(head.length);
  // Docusaurus takes comments and heading ids out before it hands a page to MDX.
  const tree = remark()
    .use(remarkMdx)
    .parse(body.replace(/<!--.*?-->| \{#status\}/gs, ''));
  const code = JSON.stringify(tree).match(/"type":"mdx\w+","(?!value":"\/\* adr-guard)/g);
  expect(code, body).toBeNull();
  return { data: fence === '+++' ? parseToml(data) : fence ? load(data, { schema: YAML11_SCHEMA }) : {}, body };
}

const MAY_CHANGE = /^(?:status|supersedes|superseded.by|id|weight)$/;
const untouchedData = (data) =>
  Object.fromEntries(
    Object.entries(data).flatMap(([key, value]) =>
      MAY_CHANGE.test(key) || /in.part/.test(key)
        ? []
        : [[key, /^(?:adr|extra|params)$/.test(key) ? untouchedData(value) : value]],
    ),
  );

/** Without what an edit may have reason to take out: statuses, ticks, numbers, and the records that a relation names. */
const lastingWords = (text) =>
  text
    .replace(/(?<!\\)\[(?:\\.|[^\]\\])*\]\(000[^)]*\)|\[x\]/g, '')
    .toLowerCase()
    .match(/\p{L}+/gu)
    .filter(
      (word) => !/^(?:draft|proposed|accepted|rejected|deprecated|supersede[sd]|by|in|part|adr|none|null)$/.test(word),
    );

const withoutDigits = (entry) => String(entry).replace(/\d/g, '');

function expectKept(before, after) {
  const words = lastingWords(after);
  let at = 0;
  const lost = lastingWords(before).filter((word) => {
    const found = words.indexOf(word, at);
    if (found >= 0) at = found + 1;
    return found < 0;
  });
  expect(lost, after).toEqual([]);
  const [history, later] = [before, after].map((text) => [parsed(text).data.status].flat().map(withoutDigits));
  if (history.length > 1) expect(later.slice(0, history.length)).toEqual(history);
  expect(untouchedData(parsed(after).data)).toEqual(untouchedData(parsed(before).data));
  expect(after.includes('\r\n') ? after.replaceAll('\r\n', '') : '').not.toMatch(/[\r\n]/);
}

const pickOf = fc.nat(11);
const step = fc.oneof(
  fc.record({ does: fc.constant('new'), title: awkwardTitle, category: fc.option(awkwardTitle, { nil: undefined }) }),
  fc.record({
    does: fc.constant('status'),
    a: pickOf,
    kind: fc.constantFrom('proposed', 'accepted', 'rejected', 'deprecated'),
  }),
  { arbitrary: fc.record({ does: fc.constant('supersede'), a: pickOf, b: pickOf, partial: fc.boolean() }), weight: 3 },
  fc.record({ does: fc.constant('renumber'), a: pickOf }),
  fc.record({ does: fc.constantFrom('index', 'fix') }),
);

/** Gives the step's edit, and changes `records` and `pairs` to what they should then be. */
function intend({ does, title, category, kind, a, b, partial }, records, pairs) {
  const [one, other] = [records[a % records.length], records[b % records.length]];
  const free = Math.max(...records.map(({ number }) => number)) + 1;
  const isRelated = (record) => pairs.some(({ older, newer }) => older === record || newer === record);
  if (does === 'new') {
    records.push({ number: free, title, status: 'proposed' });
    return EDITS.new(title, { category });
  }
  if (does === 'renumber') {
    const edit = EDITS.renumber(one.number, free);
    one.number = free;
    return edit;
  }
  if (does === 'status' && !isRelated(one)) {
    one.status = kind;
    return EDITS.status(one.number, kind);
  }
  const isOpen =
    does === 'supersede' && one.number < other.number && one.status !== 'superseded' && other.status !== 'rejected';
  if (isOpen && !pairs.some(({ older, newer }) => (older === one && newer === other) || older === other)) {
    pairs.push({ older: one, newer: other, partial });
    if (!partial && other.status !== 'proposed') one.status = 'superseded';
    return EDITS.supersede(one.number, other.number, partial);
  }
  return does === 'fix' ? EDITS.fix() : EDITS.index();
}

it('keeps every file valid, true and whole through any series of edits', () =>
  fc.assert(
    fc.asyncProperty(madeUpLog, fc.array(step, { minLength: 1, maxLength: 5 }), async (log, steps) => {
      let { files } = log;
      const [records, pairs] = [structuredClone(log.records), []];
      for (const next of steps) {
        const before = files;
        const unnumbered = (path) => path.replace(/\d+/, '');
        const outcome = await afterEdit(before, intend(next, records, pairs)).catch((error) => error);
        // A list of three or four different statuses would read as a template's choices, so the edit is refused.
        const isList = /status:\s+[-[] ?draft/.test(Object.values(before)[0]);
        if (isList && /status cannot be set|may be a history/.test(outcome.message)) return;
        if (outcome instanceof Error) throw outcome;
        ({ files } = outcome);

        for (const [path, text] of Object.entries(files)) {
          const earlier =
            before[path] ??
            before[Object.keys(before).find((old) => !(old in files) && unnumbered(old) === unnumbered(path))];
          if (earlier === text) continue;
          const { data } = parsed(text);
          if (earlier && !path.includes('README')) expectKept(earlier, text);
          else if (next.does === 'new' && 'title' in data) expect(data.title).toBe(next.title);
        }
        const listing = await listingOf(files);
        const numberAt = (path) => Number(/\d+/.exec(path)[0]);
        expect(listing.records.map(({ number, title, status }) => ({ number, title, status }))).toEqual(
          records.toSorted((a, b) => a.number - b.number),
        );
        expect(
          listing.supersessions
            .map((pair) => `${numberAt(pair.new)} over ${numberAt(pair.old)} ${pair.partial}`)
            .sort(),
        ).toEqual(pairs.map(({ newer, older, partial }) => `${newer.number} over ${older.number} ${partial}`).sort());
        const faults = (await verdictsOf(files)).filter(
          ({ rule, severity }) => severity === 'error' || /one-sided|stale/.test(rule),
        );
        expect(faults.map(({ message }) => message)).toEqual([]);
      }
    }),
  ));
