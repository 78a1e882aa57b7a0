import { groupBy, once } from '../../base/collections.js';
import { matchAt, matchesIn } from '../../base/patterns.js';
import { type InlineMark, normalizeLabel } from '../marks.js';

const OPENER = /\\[\s\S]|`+|!?\[|<(?=[^\s\d=<-]|\d[^\s<>]{0,64}@)/g;
/** Matches `[text]` where the text has no bracket or tag, and only simple code spans and escapes. */
const BRACKETS = /!?\[((?:[^[\]\\`<]|\\[^[\]`]|`[^`[\]]+`(?!`)){0,999})\]/y;
const SIMPLE_DESTINATION = /\(([^\s()<>\\&]*)\)/y;
const SECOND_LABEL = /\[([^[\]\\`<]{0,999})\]/y;
const SIMPLE_HTML = /<(?:\/?[a-z][a-z\d-]{0,40} ?\/?>|!--(?![->])[^<>]{0,999}-->)/iy;
const AUTOLINK = /<(https?:[^\s<>]{0,2000})>/y;

/** Link destinations by normalised label. */
export type Destinations = ReadonlyMap<string, string>;

interface SimpleMarksResult {
  marks: InlineMark[];
  /** False if the passage has complex markup that only remark can parse reliably. */
  certain: boolean;
}

/**
 * Returns a function that finds the backticks that close a code span. It visits each run once, so the cost is linear.
 */
function codeSpanFinder(text: string): (from: number, length: number) => number | undefined {
  const byLength = once(() => groupBy(matchesIn(text, /`+/g).reverse(), ([run]) => run.length));
  return (from, length) => {
    const runs = byLength().get(length) ?? [];
    while ((runs.at(-1)?.index ?? from) < from) runs.pop();
    return runs.at(-1)?.index;
  };
}

function bracketMark(text: string, start: number, destinations: Destinations): InlineMark | 'text' | 'unsure' {
  const brackets = matchAt(BRACKETS, text, start);
  if (!brackets) return 'unsure';
  const content = brackets[1] ?? '';
  const after = start + brackets[0].length;
  const found = (end: number, url: string, defined: boolean): InlineMark =>
    text[start] === '!'
      ? { kind: 'hidden', start, end }
      : { kind: 'link', start, end, url, label: { start: start + 1, end: after - 1 }, defined };

  if (text[after] === '(') {
    const destination = matchAt(SIMPLE_DESTINATION, text, after);
    return destination ? found(after + destination[0].length, destination[1] ?? '', false) : 'unsure';
  }
  if (destinations.size === 0) return 'text';
  const second = text[after] === '[' ? matchAt(SECOND_LABEL, text, after) : undefined;
  if (second === null) return 'unsure';
  const url = destinations.get(normalizeLabel(second?.[1] || content));
  if (url === undefined) return second ? 'unsure' : 'text';
  return found(after + (second?.[0].length ?? 0), url, true);
}

function angleMark(text: string, start: number): InlineMark | 'unsure' {
  const autolink = matchAt(AUTOLINK, text, start);
  const end = start + ((autolink ?? matchAt(SIMPLE_HTML, text, start))?.[0].length ?? 0);
  if (end === start) return 'unsure';
  if (!autolink) return { kind: 'hidden', start, end };
  const label = { start: start + 1, end: end - 1 };
  return { kind: 'link', start, end, url: autolink[1] ?? '', label, defined: false };
}

/** The fast path: finds code spans, simple links and simple tags without remark. */
export function simpleMarks(text: string, destinations: Destinations): SimpleMarksResult {
  const reading: SimpleMarksResult = { marks: [], certain: true };
  const closeCodeSpan = codeSpanFinder(text);
  for (let at = 0, opener = matchAt(OPENER, text, at); opener; opener = matchAt(OPENER, text, at)) {
    const [sign] = opener;
    const start = opener.index;
    at = start + sign.length;
    if (sign[0] === '\\') continue;
    let mark: InlineMark | 'text' | 'unsure';
    if (sign[0] === '`') {
      const close = closeCodeSpan(at, sign.length);
      mark = close === undefined ? 'text' : { kind: 'code', start, end: close + sign.length };
    } else mark = sign === '<' ? angleMark(text, start) : bracketMark(text, start, destinations);
    if (mark === 'unsure') reading.certain = false;
    else if (mark !== 'text') {
      reading.marks.push(mark);
      at = mark.end;
    }
  }
  return reading;
}
