import { applySplices, type Splice, spansOf } from '../../base/spans.js';
import type { Format } from '../../formats/format.js';
import { dataValueOf } from '../../formats/front-matter/write.js';
import { parseDocument } from '../../record/document.js';
import { readRecordText } from '../../record/read.js';
import { fillTags } from './tags.js';
import type { Template } from './template.js';

// How a template value must be escaped depends on its place in the record. Each tag is therefore first replaced with a
// marker word, and the values are inserted once the record has been parsed.

export const VALUE_MARKER = /zqtag(\d+)qz/g;

export interface MarkedTemplate {
  text: string;
  /** The values, indexed by the number in each marker. */
  values: { name: string; value: string }[];
}

interface KnownValues {
  number: number;
  title: string;
  status: string;
  today: string;
  author: string;
  category: string | undefined;
}

/** The variables that the `adrs` tool passes to its templates, and that are empty for a new record. */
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

/**
 * Replaces the template's tags with markers. A tag that the `samples` also contain is kept, because the site generator
 * fills it in.
 */
export function withValueMarkers(
  { text, adrs }: Template,
  samples: readonly string[],
  known: KnownValues,
): MarkedTemplate {
  const { number, title, status, today, author, category } = known;
  const given = { number: `${number}`, title, status, date: today, author, category };
  const ofAdrs = adrs ? [...EMPTY_IN_ADRS.map((name) => [name, '']), ['is_ng', adrs.isNextGen ? 'true' : '']] : [];
  const values: MarkedTemplate['values'] = [];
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

/** The template variables whose values are written without quotes in front matter. */
const UNQUOTED_VARIABLE = /^(?:number|date)$/;

/** Replaces each marker with its value, escaped to suit its place. */
export function withValues(text: string, format: Format, values: MarkedTemplate['values']): string {
  if (!values.length) return text;
  const valueAt = (marker: string): MarkedTemplate['values'][number] =>
    values[Number(/\d+/.exec(marker))] ?? { name: '', value: marker };
  const { passages } = parseDocument(text, format);
  const inData = passages
    .filter(({ kind, value }) => kind === 'front-matter' && value.text.search(VALUE_MARKER) >= 0)
    .map((passage): Splice => {
      const data = dataValueOf(text, passage);
      const filled = data.text.replace(VALUE_MARKER, (marker) => valueAt(marker).value);
      const isLiteral = UNQUOTED_VARIABLE.test(valueAt(data.text).name) && /^[\d-]+$/.test(filled);
      return data.set(isLiteral ? { literal: filled } : filled);
    });
  const title = passages.find(({ kind }) => kind === 'title')?.whole;
  const inText = spansOf(text, VALUE_MARKER).map((span): Splice => {
    const { value } = valueAt(text.slice(span.start, span.end));
    const isInTitle = title && title.start <= span.start && span.start < title.start + title.text.length;
    return { ...span, text: isInTitle ? inHeading(value, format) : format.write.text(value) };
  });
  return applySplices(text, [...inData, ...inText]);
}
