import { LazyPattern } from '../base/lazy-pattern.js';
import { squeeze } from '../base/prose.js';
import { hasLetter } from '../base/words.js';
import type { Document, Passage } from '../formats/document.js';
import { anchorOf, plainText } from '../formats/inline.js';
import { withStrayTags } from '../formats/readable-text.js';
import { ONLY_THE_WORD_TITLE } from '../languages/en/record-words.js';
import { PROPOSAL_WORD, proposalSeriesOf } from '../languages/proposals.js';
import { NUMBER_PLACEHOLDER } from '../languages/record-name.js';
import { mayContainProposalId } from '../languages/references.js';

interface TitleParts {
  /** The title without its id. */
  text: string;
  /** The text before the title, such as `ADR-0012: ` or `12. `. */
  prefix: string;
  /**
   * `firm` is true if the id can only be the record's own. `series` is set for a proposal's id: `rfc` for "RFC 0001".
   */
  id?: { text: string; digits: string; firm: boolean; series?: string };
}

const SEPARATOR = String.raw`\s*(?:[:.)\]|：．、）】｜·•]|[-\u2010-\u2015]+(?=\s)|[–—])\s*`;
const KIND = String.raw`(?:architect(?:ure|ural)\s+decision(?:\s+record)?(?:\s*\(adr\))?|decision\s+record|m?adr)`;
const DIGITS = String.raw`(?<digits>\d{1,7})(?:[a-z]|\.\d\d?)?`;

// The parts of an id with "ADR" in it. The longest form has a product and a series: "Shop: ACME-ADR-Mail-12: …".
const PRODUCT = String.raw`(?<product>[\p{L} ]{1,30}\s[-–—|:]\s)?`;
const SERIES_IN_FRONT = String.raw`(?:[a-z][a-z\d]{0,20}[-\s]){0,2}?`;
const SERIES_BEHIND = '(?:-[a-z]{1,20}){0,2}';
const BEFORE_DIGITS = String.raw`(?:[-\u2010-\u2015_:]\s?|\s[-–—]\s|\s?#|\s(?:nr\.|n\.?[°º])\s?|\s)?`;
const NO_WORD_OR_DATE = String.raw`(?![\p{LC}\d]|-\d\d-)`;
const ID = `(?<id>${SERIES_IN_FRONT}(?:${KIND}|decision)${SERIES_BEHIND}${BEFORE_DIGITS}${DIGITS})`;
const NAMED_ID = new LazyPattern(
  String.raw`^${PRODUCT}[[【]?${ID}${NO_WORD_OR_DATE}(?:(?<joint>${SEPARATOR}|$)|[\s-]+)`,
  'iu',
);

// Matches a proposal's id at the start of a title, as in "RFC 0001: …" and "RFD 5 …".
const PROPOSAL_ID = new LazyPattern(
  String.raw`^\[?(?<id>(?<word>${PROPOSAL_WORD})${BEFORE_DIGITS}(?<digits>\d{1,7}))${NO_WORD_OR_DATE}(?:(?<joint>${SEPARATOR}|$)(?!(?<=\.)\d)|\s+)`,
  'iu',
);

// For an id that is only a number, as in "12. …" and "0012 …".
const NO_VERSION_TIME_OR_DATE = String.raw`(?!(?<=[.:])\d|\d+\b[-.]\d)`;
const GAP_AFTER_PADDED = String.raw`(?<=^0\d+[a-z]?)[\s-]+`;
const BARE_ID = new LazyPattern(
  `^[[#]?(?<id>${DIGITS})(?:(?<joint>${SEPARATOR})${NO_VERSION_TIME_OR_DATE}|${GAP_AFTER_PADDED})`,
  'i',
);

const WORD_IN_FRONT = new LazyPattern(
  String.raw`^(?!adr|madr|architect|decision)(?:\p{L}*\p{Ll}\p{L}*\s|(?:re|un|post|pre)-)`,
  'iu',
);
const SERIES_IN_CAPITALS = /^[A-Z\d]+\s/;

// For an id with a placeholder as its number, as in "XXXX. …", "ADR-NNN …" and "RFC-DRAFT: …". "XXX domains" and
// "Draft: pull requests" must not match, as they may be real titles.
const WORD_OF_ID = `(?:${SERIES_IN_FRONT}${KIND}${SERIES_BEHIND}?|${PROPOSAL_WORD})${BEFORE_DIGITS}`;
const STAND_IN_ID = String.raw`\[?(?:${WORD_OF_ID}(?:${NUMBER_PLACEHOLDER}(?:${SEPARATOR}|\s+|$)|(?:draft|tbd|\?{3,5})${SEPARATOR})|${NUMBER_PLACEHOLDER}(?:${SEPARATOR}|(?<=\w{4})\s+))`;

const NO_NUMBER = new LazyPattern(
  String.raw`^(?:${STAND_IN_ID}|${KIND}(?:[-\s](?:[nx]{2}|\d{4}-?\d\d-?\d\d))?(?:${SEPARATOR}|$)|\d{4}-\d\d-\d\d(?:${SEPARATOR}|\s+))`,
  'i',
);

const EMOJI_PART = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]\ufe0f?\u200d?`;
const EMOJI_BEFORE_ID = new LazyPattern(String.raw`^(?:${EMOJI_PART}\s*){1,12}(?=[[\d]|adr)`, 'iu');

/** Returns the emoji before the id in a title, or ''. Text that starts with ASCII skips the slow-to-compile pattern. */
export const emojiBeforeId = (written: string): string => (written > '~' && EMOJI_BEFORE_ID.exec(written)?.[0]) || '';

/**
 * Splits a heading into its id and its title. "PEP 8: adopt it" may be a title with no id, so a proposal's id must be
 * zero-padded, unless the caller sets `checksSeries` and checks the series itself.
 */
export function splitTitle(written: string, checksSeries = false): TitleParts {
  const emoji = emojiBeforeId(written);
  const heading = written.slice(emoji.length);
  const title = splitProposalId(heading, checksSeries) ?? splitId(heading);
  return title.prefix ? Object.assign(title, { prefix: emoji + title.prefix }) : { text: written, prefix: '' };
}

function splitProposalId(heading: string, checksSeries: boolean): TitleParts | undefined {
  const found = mayContainProposalId(heading.slice(0, 16)) ? PROPOSAL_ID.exec(heading) : null;
  const { id = '', word = '', digits = '', joint } = found?.groups ?? {};
  const series = found && proposalSeriesOf(word);
  if (!series || !(checksSeries || digits[0] === '0')) return undefined;
  return {
    text: heading.slice(found[0].length),
    prefix: found[0],
    id: { text: id, digits, firm: joint !== undefined, series },
  };
}

function splitId(heading: string): TitleParts {
  const named = /\d/.test(heading) ? NAMED_ID.exec(heading) : null;
  // "Revisit ADR-4: queues" only mentions a record. A word before "ADR" is part of the id only if it is in capitals.
  const written = named?.groups?.id ?? '';
  const isMention = named && WORD_IN_FRONT.test(written) && !SERIES_IN_CAPITALS.test(written);
  const found = (isMention ? null : named) ?? BARE_ID.exec(heading);
  const { id = '', digits = '', joint, product } = found?.groups ?? {};
  const isYear = found !== named && /^(?:19|20)\d\d$/.test(id);
  if (!found || isYear) {
    const prefix = NO_NUMBER.exec(heading)?.[0] ?? '';
    return { text: heading.slice(prefix.length), prefix };
  }
  const firm =
    !product && (found === named ? joint !== undefined : digits.startsWith('0') || Boolean(joint?.includes('.')));
  return { text: heading.slice(found[0].length), prefix: found[0], id: { text: id, digits, firm } };
}

interface PlacedTitle extends TitleParts {
  passage: Passage;
}

const isTitleField = ({ label, section, kind }: Passage): boolean =>
  (label === 'title' && !section.name) || (section.name === 'title' && kind === 'paragraph');

/** True for a paragraph like "ADR-4: Use queues", which has an id and a title but no heading markup. */
function isUnmarkedTitle({ kind, listDepth, quoted, section, whole }: Passage): boolean {
  if (kind !== 'paragraph' || listDepth || quoted || section.name) return false;
  const { id, text } = splitTitle(plainText(whole));
  return id?.firm === true && hasLetter(id.text) && text !== '' && !/\n|\.\s*$/.test(whole.text.trim());
}

/** Reads the title from the first heading, or else from a `title` field, or else from a first line with an id. */
export function readTitle({ passages, format }: Document): PlacedTitle | undefined {
  const top = passages.slice(0, 200);
  const read = (passage: Passage | undefined): PlacedTitle | undefined => {
    if (!passage) return undefined;
    const { kind, value, decoded = value.text } = passage;
    const isDecoded = kind === 'front-matter' || passage.decoded;
    const anchor = kind === 'front-matter' ? '' : anchorOf(value);
    const split = (written: string): TitleParts => splitTitle(written.slice(0, written.length - anchor.length), true);
    const { text, prefix, id } = split(isDecoded ? squeeze(decoded.slice(0, 3000)) : plainText(value));
    // Restore text in angle brackets, as in `Optional<User>`, which was parsed as HTML. Do not if the title is only a
    // placeholder like `<title>`, or if that would change the id.
    const whole = !isDecoded && value.text.includes('<') && hasLetter(text) && split(plainText(withStrayTags(value)));
    return { text: whole && whole.prefix === prefix ? whole.text : text, prefix, id, passage };
  };
  const headingPassage = top.find((passage) => passage.kind === 'title');
  const heading = read(headingPassage);
  // The heading may be a template expression that the site generator fills in from the front matter.
  const isComputed = headingPassage && format.embedsIn(headingPassage.value).some(({ kind }) => kind === 'computed');
  const isOwn = heading?.text && !isComputed && !ONLY_THE_WORD_TITLE.test(heading.text);
  if (isOwn && (heading.id || headingPassage?.level === 1)) return heading;
  const field = read(top.find(isTitleField));
  if (heading?.text && !field?.text && !ONLY_THE_WORD_TITLE.test(heading.text)) return heading;
  const first = top.find(({ kind }) => kind !== 'front-matter');
  if (!field?.text)
    return heading ? { ...heading, text: '' } : read(first && isUnmarkedTitle(first) ? first : undefined);
  return heading?.id ? { ...heading, text: field.text } : field;
}
