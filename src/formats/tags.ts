import { addTo } from '../base/collections.js';
import type { Span } from '../base/spans.js';

// Distinguishes real HTML tags from text in angle brackets, such as `Optional<User>` or "a <p> tag". This decides only
// what is displayed. The sanitiser, not this module, makes a page safe.

const oneOfNames = (names: string): RegExp => new RegExp(`^(?:${names.replaceAll(' ', '|')})$`);

/** Elements that may contain paragraphs, so their end tag may be in a later passage. */
const CONTAINER = oneOfNames(
  'address article aside blockquote caption center col colgroup dd details div dl dt figcaption figure footer h[1-6] ' +
    'header li main nav ol p picture pre section summary table t[dhr] tbody tfoot thead ul',
);
const PHRASE = oneOfNames(
  'a abbr acronym b bd[io] big cite code del dfn em font i ins kbd label mark math nobr q r[pt] ruby s samp small span ' +
    'strike strong su[bp] svg time tt u var',
);
const BREAK = oneOfNames('br hr wbr');
/** Elements that display nothing unless they name a file. */
const MEDIA = oneOfNames('audio embed iframe img object source track video');
const MEDIA_WITH_NO_END = oneOfNames('embed img source track');
/** Elements whose content a browser would run or hide. */
const HIDES_TEXT = oneOfNames('script style textarea title xmp no(?:embed|frames|script) plaintext template frameset');

const [LIST, TABLE] = [
  ['ul', 'ol', 'li'],
  ['table', 'tr'],
];
/** Maps each element that is valid only inside another, such as `li`, to the names of its possible parents. */
const PARENTS_OF = new Map<string, readonly string[]>([
  ['li', LIST],
  ['summary', ['details']],
  ...['dt', 'dd'].map((name) => [name, ['dl']] as const),
  ...['caption', 'col', 'colgroup', 'thead', 'tbody', 'tfoot', 'tr', 'th', 'td'].map((name) => [name, TABLE] as const),
]);

/** Matches a comment, a tag, or the start of anything else that a browser would not display, such as `<?`. */
const TAG =
  /<!--[\s\S]*?(?:-->|$)|<(\/?)([a-z][^\s/<>"']{0,80})(?=[\s/>])([^<>"']*(?:(?:"[^"]*"|'[^']*')[^<>"']*)*)>|<[a-z/!?]/gi;

/** Matches the inside of `<std::string>` or `<xs:element>`, which Markdown mistakes for a link. */
export const NAMESPACED_NAME = /^(?!mailto:|tel:)[a-z][\w+.-]*:(?!\/\/)/i;

interface Tag extends Span {
  /** The tag name as written, or lower-cased if it is all capitals. Empty if the match is not a complete tag. */
  name: string;
  attributes: string;
  isEnd: boolean;
  isHtml: boolean;
}

const AFTER_WORD = /[\p{L},] $|[("'“‘]$/u;
const BEFORE_WORD = /^(?: [^\s<]|s?[.,;:)?!"'”’]|s |\s*$)/;
const CALLED_A_TAG = /^ (?:tag|element)s?\b/;
const CONTINUES_SENTENCE = /^(?: \p{Ll}|[.,;:])/u;
const NAMES_A_FILE = /\s(?:src|srcset|data|controls)\b/i;

const before = (text: string, { start }: Span): string => text.slice(Math.max(0, start - 40), start);
const after = (text: string, { end }: Span): string => text.slice(end, end + 40);

/** True if the tag is used like a word in a sentence, as in "use a <div> here". */
const isWord = (text: string, tag: Tag): boolean =>
  AFTER_WORD.test(before(text, tag)) && BEFORE_WORD.test(after(text, tag));

const CHECKBOX_TYPE = /\stype=["']?checkbox/i;

/**
 * For an element that has no end tag, such as `<br>` or `<img>`: true if it is real HTML. Undefined for other elements.
 */
function isHtmlVoidElement(text: string, tag: Tag): boolean | undefined {
  const { name, attributes, isEnd } = tag;
  if (BREAK.test(name.toLowerCase())) return !(isWord(text, tag) && CALLED_A_TAG.test(after(text, tag)));
  if (isEnd) return undefined;
  if (name === 'input') return CHECKBOX_TYPE.test(attributes);
  return MEDIA_WITH_NO_END.test(name) ? NAMES_A_FILE.test(attributes) : undefined;
}

const ANCHOR_ATTRIBUTE = /^\s+(?:name|id)=/i;
const BARE_P_OR_LI_TAG = /^<(?:p|li)>$/;

/** Guesses whether a tag is real HTML when its matching start or end tag is missing, or is in another passage. */
function isHtmlUnpaired(text: string, tag: Tag, neighbours: readonly (Tag | undefined)[], isBlock: boolean): boolean {
  const { name, attributes, isEnd } = tag;
  if ((name === 'a' && ANCHOR_ATTRIBUTE.test(attributes)) || (name === 'input' && isEnd)) return true;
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
  if (opensLine) return (isBlock || name === 'li') && (attributes.includes('=') || !CONTINUES_SENTENCE.test(rest));
  // In table cells, authors often start a new line with `<p>` or `<li>` and never close it.
  return BARE_P_OR_LI_TAG.test(text.slice(tag.start, tag.end)) && /^\s*[\p{L}\p{N}<]/u.test(rest);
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

const OPENS_WITH_SOURCE_TAG = /^\s*<source/;

/**
 * Finds the "stray" tags: those that are meant as text and not as HTML, in order. `isBlock` is true if `text` is an
 * HTML block, and false for a sentence or a cell.
 */
export function strayTags(text: string, isBlock: boolean): Span[] {
  const tags = tagsIn(text);
  const open = new Map<string, Tag[]>();
  // Tags with names that HTML does not have. They count as real elements only inside `<svg>` or `<math>`.
  const unknown: Tag[] = [];
  for (const tag of tags) {
    const { name, attributes } = tag;
    const alone = isHtmlVoidElement(text, tag);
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
      const parents = PARENTS_OF.get(name);
      tag.isHtml = parents?.some((parent) => open.get(parent)?.length) ?? false;
      const isMisplaced = parents && name !== 'li' && !isBlock;
      const isEmpty = MEDIA.test(name) && !attributes.trim() && !OPENS_WITH_SOURCE_TAG.test(after(text, tag));
      if (tag.isHtml || !(isMisplaced || isEmpty || (isContainer && isWord(text, tag)))) addTo(open, name, tag);
    }
  }
  // If a start tag is text, its matching end tag is text too.
  const strayNames = new Set<string>();
  return tags.filter((tag, order) => {
    if (tag.isHtml) return false;
    if (tag.isEnd && strayNames.delete(tag.name)) return true;
    if (isHtmlUnpaired(text, tag, [tags[order - 1], tags[order + 1]], isBlock)) return false;
    if (!tag.isEnd) strayNames.add(tag.name);
    return true;
  });
}
