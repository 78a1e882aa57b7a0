import type { Document } from '../../formats/document.js';
import { isExternalUrl, mayBeRecordUrl } from '../../languages/references.js';
import { tokenize, withAsides } from '../../languages/tokens.js';
import type { Link, Mention } from '../facts.js';
import { idsIn, mayBeAnotherProjects } from './ids.js';

const LONGEST_TOKENIZED = 50_000;
const LIST_OF_IDS = /adrs\s*\d|adr\W?\d+\/\d/i;

function isWorthKeeping(url: string): boolean {
  return url !== '' && url[0] !== '#' && url.length < 2000 && (!isExternalUrl(url) || mayBeRecordUrl(url));
}

/** Links to files and records. A reference-style link is placed at its definition, where it would be mended. */
export function readLinks({ source, passages, definitions }: Document): Link[] {
  const links: Link[] = [];
  const used = new Set<string>();
  for (const { whole } of passages) {
    for (const { url, start, defined } of whole.links) {
      if (defined) used.add(url);
      else if (isWorthKeeping(url)) links.push({ url, ...source.locate(start) });
    }
  }
  for (const { url, label, start } of definitions) {
    if (used.has(url) && !label.startsWith('^') && isWorthKeeping(url)) links.push({ url, ...source.locate(start) });
  }
  return links;
}

/** Ids written as text, outside links and code. Each is kept once, at its first place. */
export function readMentions({ source, passages }: Document): Mention[] {
  const mentions = new Map<string, Mention>();
  const add = (reference: Omit<Mention, 'line' | 'column'>, offset: number): void => {
    const key = `${reference.series}|${reference.number}|${reference.suffix}`;
    const known = mentions.get(key);
    if (!known || (known.foreign && !reference.foreign)) mentions.set(key, { ...reference, ...source.locate(offset) });
  };
  for (const { whole, kind } of passages) {
    if (kind === 'title' || !/adr/i.test(whole.visible)) continue;
    for (const { reference, start, end, idStart } of idsIn(whole.visible))
      add(
        mayBeAnotherProjects(whole.visible, start, end) ? { ...reference, foreign: true } : reference,
        whole.start + idStart,
      );
    if (whole.text.length > LONGEST_TOKENIZED || !LIST_OF_IDS.test(whole.visible)) continue;
    for (const { reference, digits, start } of withAsides(tokenize(whole))) {
      if (digits && reference?.number !== undefined) add({ ...reference, number: reference.number }, start);
    }
  }
  return [...mentions.values()];
}
