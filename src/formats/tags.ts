import { addTo } from '../base/collections.js';
import type { Span } from '../base/spans.js';

// Tells the HTML that an author meant from text in angle brackets, such as `Optional<User>` or "a <p> tag".
// This is about what is shown. It is the sanitiser that makes a page safe.

const named = (names: string): RegExp => new RegExp(`^(?:${names.replaceAll(' ', '|')})$`);

/** These may hold paragraphs, so the end tag may be in a later passage. */
const CONTAINER = named(
  'address article aside blockquote caption center col colgroup dd details div dl dt figcaption figure footer h[1-6] ' +
    'header li main nav ol p picture pre section summary table t[dhr] tbody tfoot thead ul',
);
const PHRASE = named(
  'a abbr acronym b bd[io] big cite code del dfn em font i ins kbd label mark math nobr q r[pt] ruby s samp small span ' +
    'strike strong su[bp] svg time tt u var',
);
const BREAK = named('br hr wbr');
/** These show nothing without a file to show. */
const MEDIA = named('audio embed iframe img object source track video');
const MEDIA_WITH_NO_END = named('embed img source track');
/** A browser would run or hide what these hold. */
const HIDES_TEXT = named('script style textarea title xmp no(?:embed|frames|script) plaintext template frameset');

const [LIST, TABLE] = [
  ['ul', 'ol', 'li'],
  ['table', 'tr'],
];
/** The parts of a larger element, with the names of that. */
const PART_OF = new Map<string, readonly string[]>([
  ['li', LIST],
  ['summary', ['details']],
  ...['dt', 'dd'].map((name) => [name, ['dl']] as const),
  ...['caption', 'col', 'colgroup', 'thead', 'tbody', 'tfoot', 'tr', 'th', 'td'].map((name) => [name, TABLE] as const),
]);

/** A comment, a tag, or the start of something else that a browser would drop. */
const TAG =
  /<!--[\s\S]*?(?:-->|$)|<(\/?)([a-z][^\s/<>"']{0,80})(?=[\s/>])([^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*)*)>|<[a-z/!?]/gi;

/** Markdown takes `<std::string>` and `<xs:element>` for links. This matches what stands between the brackets. */
export const NO_ADDRESS = /^(?!mailto:|tel:)[a-z][\w+.-]*:(?!\/\/)/i;

interface Tag extends Span {
  /** In lower case, unless it is written like a type or a component. Empty if this is no whole tag. */
  name: string;
  attributes: string;
  isEnd: boolean;
  isHtml: boolean;
}

const AFTER_WORD = /[\p{L},] $|[("'“‘]$/u;
const BEFORE_WORD = /^(?: [^\s<]|s?[.,;:)?!"'”’]|s |\s*$)/;
const CALLED_A_TAG = /^ (?:tag|element)s?\b/;
const GOES_ON_AS_SENTENCE = /^(?: \p{Ll}|[.,;:])/u;
const NAMES_A_FILE = /\s(?:src|srcset|data|controls)\b/i;

const before = (text: string, { start }: Span): string => text.slice(Math.max(0, start - 40), start);
const after = (text: string, { end }: Span): string => text.slice(end, end + 40);

/** True if the tag stands in its sentence as a word does. */
const isWord = (text: string, tag: Tag): boolean =>
  AFTER_WORD.test(before(text, tag)) && BEFORE_WORD.test(after(text, tag));

/** For the elements that are complete without an end tag. Undefined for any other. */
function isHtmlAlone(text: string, tag: Tag): boolean | undefined {
  const { name, attributes, isEnd } = tag;
  if (BREAK.test(name.toLowerCase())) return !(isWord(text, tag) && CALLED_A_TAG.test(after(text, tag)));
  if (isEnd) return undefined;
  if (name === 'input') return /\stype=["']?checkbox/i.test(attributes);
  return MEDIA_WITH_NO_END.test(name) ? NAMES_A_FILE.test(attributes) : undefined;
}

/** For a tag whose other half is in another passage, or was left out. */
function isHtmlUnpaired(text: string, tag: Tag, neighbours: readonly (Tag | undefined)[], isBlock: boolean): boolean {
  const { name, attributes, isEnd } = tag;
  if ((name === 'a' && /^\s+(?:name|id)=/i.test(attributes)) || (name === 'input' && isEnd)) return true;
  if (MEDIA.test(name)) return !isWord(text, tag) && (isEnd || (name !== 'iframe' && NAMES_A_FILE.test(attributes)));
  if (!(CONTAINER.test(name) || PHRASE.test(name)) || isWord(text, tag)) return false;
  const [lead, rest] = [before(text, tag), after(text, tag)];
  const [opensLine, endsLine] = [/(?:^|\n)[ \t]*$/.test(lead), /^[ \t\r]*(?:\n|$)/.test(rest)];
  if (opensLine && endsLine) return isBlock || lead !== '';
  if (!CONTAINER.test(name)) return isEnd ? endsLine : opensLine && /^[\p{L}<]/u.test(rest);
  const touches = (other: Tag | undefined): boolean =>
    other !== undefined &&
    CONTAINER.test(other.name) &&
    !text.slice(Math.min(tag.end, other.end), Math.max(tag.start, other.start)).trim();
  if (neighbours.some(touches)) return true;
  if (isEnd) return opensLine || endsLine || name === 'p';
  if (opensLine) return (isBlock || name === 'li') && (attributes.includes('=') || !GOES_ON_AS_SENTENCE.test(rest));
  // In a table's cell, these often start a new line and are never closed.
  return /^<(?:p|li)>$/.test(text.slice(tag.start, tag.end)) && /^\s*[\p{L}\p{N}<]/u.test(rest);
}

function tagsIn(text: string): Tag[] {
  const tags: Tag[] = [];
  for (const { 0: written, 1: slash, 2: spelled = '', 3: attributes = '', index: start } of text.matchAll(TAG)) {
    const name = /[a-z]/.test(spelled) ? spelled : spelled.toLowerCase();
    if (!written.startsWith('<!--'))
      tags.push({ start, end: start + written.length, name, attributes, isEnd: slash === '/', isHtml: false });
  }
  return tags;
}

/** The tags that are text, in order. `isBlock` says that `text` is a block of HTML, and not a sentence or a cell. */
export function strayTags(text: string, isBlock: boolean): Span[] {
  const tags = tagsIn(text);
  const open = new Map<string, Tag[]>();
  // Names that HTML does not have. They are elements if a drawing or a formula turns out to hold them.
  const unknown: Tag[] = [];
  for (const tag of tags) {
    const { name, attributes } = tag;
    const alone = isHtmlAlone(text, tag);
    const isContainer = CONTAINER.test(name);
    if (alone !== undefined) tag.isHtml = alone;
    else if (!isContainer && !PHRASE.test(name) && !MEDIA.test(name)) {
      if (name && !HIDES_TEXT.test(name.toLowerCase())) unknown.push(tag);
    } else if (tag.isEnd) {
      const opening = open.get(name)?.pop();
      if (!opening) continue;
      opening.isHtml = tag.isHtml = true;
      const isDrawing = name === 'svg' || name === 'math';
      while (isDrawing && (unknown.at(-1)?.start ?? 0) > opening.start) (unknown.pop() as Tag).isHtml = true;
    } else {
      const wholes = PART_OF.get(name);
      tag.isHtml = wholes?.some((whole) => open.get(whole)?.length) ?? false;
      const isAstray = wholes && name !== 'li' && !isBlock;
      const isEmpty = MEDIA.test(name) && !attributes.trim() && !/^\s*<source/.test(after(text, tag));
      if (tag.isHtml || !(isAstray || isEmpty || (isContainer && isWord(text, tag)))) addTo(open, name, tag);
    }
  }
  // An end tag goes with the start tag that was found to be text.
  const strayNames = new Set<string>();
  return tags.filter((tag, order) => {
    if (tag.isHtml) return false;
    if (tag.isEnd && strayNames.delete(tag.name)) return true;
    if (isHtmlUnpaired(text, tag, [tags[order - 1], tags[order + 1]], isBlock)) return false;
    if (!tag.isEnd) strayNames.add(tag.name);
    return true;
  });
}
