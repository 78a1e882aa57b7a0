import type { Adr, IndexEntry } from './adr.js';
import { readLinks } from './citations.js';
import { type Document, parseDocument } from './document.js';
import { findMarkers, pairOf } from './index-markers.js';
import { type Inline, type InlineLink, sliceInline } from './markdown/inline.js';
import { mayBeRecordUrl } from './references.js';
import { sectionName } from './sections.js';
import { currentEntry, readEntries, type StatusEntry } from './status/entries.js';
import { tokenize } from './tokens.js';
import { readWaivers } from './waivers.js';

/** A table row or list item that links a record. */
export interface IndexRow {
  link: InlineLink;
  /** The cells, or the item's text. */
  parts: Inline[];
  isTableRow: boolean;
  /** The name of the section that it stands in. */
  section: string;
  status?: { entry: StatusEntry; part: Inline };
}

function statusIn(part: Inline): IndexRow['status'] {
  const tokens = tokenize(sliceInline(part, 0, 500));
  const inner = tokens[0]?.symbol === 'ASIDE' ? (tokens[0].inner ?? []) : tokens;
  const isPartial = /\bpart(?:ly|ial|ially)?\b|§|\bonly\b/i.test(part.visible.slice(0, 500));
  const entries = readEntries(inner, false, (offset) =>
    /^super/i.test(part.text.slice(offset - part.start)) ? { partial: false } : undefined,
  );
  const entry = currentEntry(entries);
  // A title may begin with a status word too: "Draft mode for editors".
  const isStatus =
    entry &&
    entry.kind !== 'other' &&
    (entry.bare || entry.kind === 'superseded' || /^\W*\s[-–—(]/.test(part.text.slice(entry.end - part.start))) &&
    !isPartial;
  return isStatus ? { entry, part } : undefined;
}

export function readIndexRows({ passages }: Document): IndexRow[] {
  const rows: IndexRow[] = [];
  const title = passages.find(({ kind }) => kind === 'title');
  for (const { row, whole, listDepth, lead, section } of passages) {
    if (row ? lead : !listDepth) continue;
    const parts = row ?? [whole];
    const home = parts.find((part) => part.links.some((link) => mayBeRecordUrl(link.url)));
    const link = home?.links.find(({ url }) => mayBeRecordUrl(url));
    if (!home || !link) continue;
    // In a list, prose that leads up to a link is a remark and no entry.
    if (!row && /\p{L}{2,}\s+\p{L}{2,}\s/u.test(whole.visible.slice(0, link.start - whole.start))) continue;
    const candidates = row ? row.filter((cell) => cell !== home) : [sliceInline(whole, link.end - whole.start)];
    const status = candidates.map(statusIn).find(Boolean);
    rows.push({
      link,
      parts,
      isTableRow: Boolean(row),
      section: section.name || sectionName(title?.whole.text ?? ''),
      ...(status ? { status } : {}),
    });
  }
  return rows;
}

export function readIndexPage(text: string): Adr {
  const document = parseDocument(text);
  const entries = readIndexRows(document).map(({ link, status }): IndexEntry => {
    const entry = { url: link.url, ...document.source.locate(link.start) };
    return status ? { ...entry, status: status.entry.kind } : entry;
  });
  const markers = findMarkers(document);
  const index = { marked: pairOf(markers) !== undefined, hasMarkers: markers.length > 0, entries };
  return { links: readLinks(document), waivers: readWaivers(document), index };
}
