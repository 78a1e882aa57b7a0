import { LIMITS } from '../base/limits.js';
import type { Passage } from '../formats/document.js';
import type { Format } from '../formats/format.js';
import { plainText } from '../formats/inline.js';
import { parseDocument } from './document.js';

const MAY_BE_MARKED = /(?:draft|publish(?:ed)?)\W{0,4}[:=|]/i;
const YES = /^(?:true|yes|on|1)$/i;
const NO = /^(?:false|no|off|0)$/i;
const PUBLISHED = /^publish(?:ed)?$/;
/** Finds a draft mark in metadata that is not parsed into fields: JSON, broken front matter, and Nikola's comments. */
const MARK_IN_DATA =
  /(?:^(?:\.\. )?|[{,])[ \t]*["']?(?:draft["']?[ \t]*[:=][ \t]*["']?(?:true|yes)|published["']?[ \t]*[:=][ \t]*["']?(?:false|no))\b/im;
const OPENING_DATA = /^\s*(?:;;;\s*)?\{\s*"[\s\S]*?\}[ \t\r]*\n[ \t\r;]*\n|^(?:\.\. \w+:.*\r?\n)+/;

function isMark({ kind, label = '', group, section, markedAs, value, decoded }: Passage): boolean {
  const isOfFile = kind === 'front-matter' ? !group : markedAs === 'hidden' || section.zone === 'head';
  if (!isOfFile || !(label === 'draft' || PUBLISHED.test(label))) return false;
  const written = (decoded ?? plainText(value)).replace(/^["'`]|["'`.]$/g, '');
  // An AsciiDoc attribute with no value, such as `:draft:`, counts as true.
  return label === 'draft' ? YES.test(written) || (markedAs !== undefined && !written) : NO.test(written);
}

/**
 * True if the file's fields say `draft: true` or `published: false`. Only the top of the file is parsed, so a file that
 * exceeds the size limits takes no longer.
 */
export function isMarkedAsDraft(text: string, format: Format): boolean {
  const top = text.slice(0, LIMITS.frontMatterChars * 2);
  if (!MAY_BE_MARKED.test(top)) return false;
  const { passages, frontMatter } = parseDocument(top, format);
  const { end, fields, fault } = frontMatter;
  const data = fields.length ? '' : end || fault ? top.slice(0, end || undefined) : (OPENING_DATA.exec(top)?.[0] ?? '');
  return passages.some(isMark) || MARK_IN_DATA.test(data);
}
