import { trimmed } from '../base/spans.js';
import type { Passage } from '../formats/document.js';
import { type Inline, LINK, plainText } from '../formats/inline.js';
import { WORDS } from '../languages/registry.js';
import { isOnlyDate, readDate } from './dates.js';
import type { ParsedDocument } from './document.js';
import type { RecordFacts } from './facts.js';
import { isReasonField } from './status/labels.js';
import { isRecordField } from './status/places.js';

const OPENING_PASSAGES = 200;

/** The words that give a date in a passage. Among other words, a month counts only in front of its year. */
function dateIn(value: Inline, isAmongWords = false): string {
  const text = /\d{4}/.test(value.text) ? plainText(value).slice(0, 80) : '';
  const [date] = readDate(text).dates;
  const isLoose =
    isAmongWords && date?.length === 7 && readDate(/\p{L}+\W{1,2}\d{4}/u.exec(text)?.[0] ?? '').dates[0] !== date;
  if (!date || isLoose) return '';
  return text.includes(date) ? date : text;
}

/** The record's own date, as written: that of a field, or else of its status, or else the first in its changelog. */
export function readOwnDate(document: ParsedDocument, statusPassages: readonly Passage[]): RecordFacts {
  const { labels, history } = WORDS.dates;
  const passages = document.passages.slice(0, OPENING_PASSAGES);
  const end = passages[passages.length - 1]?.whole.start ?? 0;
  const isNamed = (name: RegExp, passage: Passage): boolean =>
    name.test(passage.label ?? passage.section.name) &&
    (passage.label === undefined || passage.section.zone === 'head' || isRecordField(passage, document));
  for (const name of labels)
    for (const passage of document.named) {
      const date = passage.whole.start <= end && isNamed(name, passage) && dateIn(passage.value);
      if (!date) continue;
      // A start date, or a date under another section's heading, may well lie ahead.
      const { label, section, value } = passage;
      const isOfDecision = name === labels[0] && (label !== undefined || (section.parent?.zone ?? 'head') === 'head');
      const isPlain = isOfDecision && isOnlyDate(plainText(value));
      return { date, dateRange: isPlain ? document.source.rangeOf(trimmed(value)) : undefined };
    }
  const dayIn = (entry: Passage): string => {
    const text = dateIn(entry.whole, true);
    if (!text || isReasonField(entry, document)) return '';
    // A date behind "superseded", or behind another record, is that of a later event.
    const [before = ''] = entry.whole.visible.slice(0, 300).split(/(?<!\d)(?:19|20)\d\d/);
    return before.includes(LINK) || WORDS.dates.ofLaterEvent.test(before) ? '' : text;
  };
  const entries = [...statusPassages, ...passages.filter(({ section }) => history.test(section.name))];
  const dated = entries.slice(0, OPENING_PASSAGES).map(dayIn).filter(Boolean);
  return { date: dated.map((text) => [readDate(text).dates[0], text]).sort()[0]?.[1] };
}
