import { squeeze } from '../base/text.js';
import type { Document, Passage } from './document.js';
import { plainText } from './markdown/inline.js';

export interface Title {
  /** Without the id. */
  text: string;
  /** What stands in front of it: `ADR-0012: `, `12. `. */
  prefix: string;
  id?: { text: string; digits: string; firm: boolean };
}

const JOINT = String.raw`\s*(?:[:.)\]|：]|[-\u2010-\u2015]+(?=\s)|[–—])\s*`;
const KIND = String.raw`(?:architect(?:ure|ural)\s+decision(?:\s+record)?(?:\s*\(adr\))?|decision\s+record|m?adr)`;
const NAMED_ID = new RegExp(
  String.raw`^(?<product>[\p{L} ]{1,30}\s[-–—|:]\s)?\[?(?<id>(?:[a-z][a-z\d]{0,20}[-\s]){0,2}?(?:${KIND}|decision)(?:-[a-z]{1,20}){0,2}(?:[-\u2010-\u2015_:]\s?|\s[-–—]\s|\s?#|\s)?(?<digits>\d{1,7})(?:[a-z]|\.\d\d?)?)(?![\p{L}\d]|-\d\d-)(?:(?<joint>${JOINT}|$)|[\s-]+)`,
  'iu',
);
const BARE_ID = new RegExp(
  String.raw`^[[#]?(?<id>(?<digits>\d{1,7})(?:[a-z]|\.\d\d?)?)(?:(?<joint>${JOINT})(?!(?<=\.)\d|\d+\b[-.]\d)|(?<=^0\d+[a-z]?)[\s-]+)`,
  'i',
);
const NO_NUMBER = new RegExp(
  String.raw`^(?:${KIND}(?:[-\s](?:[nx]{2,5}|\d{4}-?\d\d-?\d\d))?(?:${JOINT}|$)|\d{4}-\d\d-\d\d(?:${JOINT}|\s+))`,
  'i',
);

export function splitTitle(written: string): Title {
  const emoji = /^(?:\p{Extended_Pictographic}\ufe0f?\s*){1,3}(?=[[\d]|adr)/iu.exec(written)?.[0] ?? '';
  const title = splitId(written.slice(emoji.length));
  return { ...title, prefix: emoji + title.prefix };
}

function splitId(heading: string): Title {
  const named = NAMED_ID.exec(heading);
  // "Revisit ADR-4: queues" mentions a record; only capitals in front of "ADR" make a series id.
  const isMention =
    named &&
    /^(?!adr|madr|architect|decision)(?:\p{L}*\p{Ll}\p{L}*\s|(?:re|un|post|pre)-)/iu.test(named.groups?.id ?? '') &&
    !/^[A-Z\d]+\s/.test(named.groups?.id ?? '');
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

export interface PlacedTitle extends Title {
  passage: Passage;
}

/** The first heading, or else the `title` of the front matter. */
export function readTitle({ passages }: Document): PlacedTitle | undefined {
  const top = passages.slice(0, 200);
  const read = (passage: Passage | undefined): PlacedTitle | undefined => {
    if (!passage) return undefined;
    const { kind, value, decoded = value.text } = passage;
    const written = kind === 'front-matter' ? squeeze(decoded.slice(0, 3000)) : plainText(value);
    const anchor = kind === 'front-matter' ? '' : (/\s\{#[\w-]+\}$/.exec(value.text.slice(-300).trimEnd())?.[0] ?? '');
    return { ...splitTitle(written.slice(0, written.length - anchor.length)), passage };
  };
  const headingPassage = top.find((passage) => passage.kind === 'title');
  const heading = read(headingPassage);
  const field = read(
    top.find(
      ({ label, section, kind }) =>
        (label === 'title' && !section.name) || (section.name === 'title' && kind === 'paragraph'),
    ),
  );
  const isSubheading = headingPassage && field?.text && !heading?.id && headingPassage.level !== 1;
  if (heading?.text && !isSubheading && !/^title$/i.test(heading.text)) return heading;
  if (!field?.text) return heading && { ...heading, text: '' };
  return heading?.id ? { ...heading, text: field.text } : field;
}
