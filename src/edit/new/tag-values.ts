import { applySplices, type Splice, spansOf } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { parseDocument } from '../../record/document.js';
import { readRecordText } from '../../record/read.js';
import { fillTags } from './tags.js';
import type { Template } from './template.js';

// How a value is escaped depends on where it stands. So a plain word holds its place until the record is parsed.

export const STAND_IN = /zqtag(\d+)qz/g;

export interface Tagged {
  text: string;
  /** By the number in each stand-in. */
  values: { name: string; value: string }[];
}

interface Known {
  number: number;
  title: string;
  status: string;
  today: string;
  author: string;
  category: string | undefined;
}

/** What adrs gives its templates, and a new record lacks. */
const EMPTY_IN_ADRS = [
  'context',
  'decision',
  'consequences',
  'links',
  'tags',
  'decision_makers',
  'consulted',
  'informed',
];

/** A tag that the `samples` have too is one that their site fills in. */
export function withStandIns({ text, adrs }: Template, samples: readonly string[], known: Known): Tagged {
  const { number, title, status, today, author, category } = known;
  const given = { number: `${number}`, title, status, date: today, author, category };
  const ofAdrs = adrs ? [...EMPTY_IN_ADRS.map((name) => [name, '']), ['is_ng', adrs.isNextGen ? 'true' : '']] : [];
  const values: Tagged['values'] = [];
  const filled = fillTags(text, {
    values: new Map([...Object.entries(given).filter(([, value]) => value), ...ofAdrs] as [string, string][]),
    isKept: (tag) => !adrs && samples.some((sample) => sample.includes(tag)),
    write: (value, name) => `zqtag${values.push({ name, value }) - 1}qz`,
    isJinja: adrs !== undefined,
  });
  return { text: filled, values };
}

export function inHeading(title: string, format: Format): string {
  return format.write.title(title, readRecordText(format.write.heading(1, `1. ${title}`), format).title === title);
}

/** Puts each value in the place of its stand-in. */
export function withValues(text: string, format: Format, values: Tagged['values']): string {
  if (!values.length) return text;
  const valueAt = (standIn: string): Tagged['values'][number] =>
    values[Number(/\d+/.exec(standIn))] ?? { name: '', value: standIn };
  const { passages } = parseDocument(text, format);
  const inData = passages
    .filter(({ kind, value }) => kind === 'front-matter' && value.text.search(STAND_IN) >= 0)
    .map((passage): Splice => {
      const data = dataValueOf(text, passage);
      const filled = data.text.replace(STAND_IN, (standIn) => valueAt(standIn).value);
      const isLiteral = /^(?:number|date)$/.test(valueAt(data.text).name) && /^[\d-]+$/.test(filled);
      return data.set(isLiteral ? { literal: filled } : filled);
    });
  const title = passages.find(({ kind }) => kind === 'title')?.whole;
  const inText = spansOf(text, STAND_IN).map((span): Splice => {
    const { value } = valueAt(text.slice(span.start, span.end));
    const isInTitle = title && title.start <= span.start && span.start < title.start + title.text.length;
    return { ...span, text: isInTitle ? inHeading(value, format) : format.write.text(value) };
  });
  return applySplices(text, [...inData, ...inText]);
}
