import { nameOf } from '../base/paths.js';
import type { Document, Passage } from '../formats/document.js';
import { CONTAINS_ADR } from '../languages/en/folder-words.js';
import { nameAtPath, parseName } from '../languages/record-name.js';
import { WORDS } from '../languages/registry.js';
import { asReference, tokenize } from '../languages/tokens.js';
import { spanOfWords } from './excerpt.js';
import type { HeadingId, RecordFacts } from './facts.js';
import { readProposalMark } from './proposal-id.js';
import { splitTitle } from './title.js';

// Reads the fields that identify a record, such as `id`, `slug` and `parent`.

const writtenIn = ({ decoded, value }: Passage): string => (decoded ?? value.text).slice(0, 300).trim();

function numberIn(passage: Passage): Pick<HeadingId, 'number' | 'text'> | undefined {
  const text = writtenIn(passage);
  if (passage.label === 'title') {
    const { id } = splitTitle(text);
    return id?.firm && !id.series ? { number: Number(id.digits), text: id.text } : undefined;
  }
  if (!WORDS.labels.ownId.test(passage.label ?? '')) return undefined;
  const { number, series, slug } = parseName(text);
  // Skip ids that are not record numbers: a slug such as `3-tier-design`, a ticket key and a UUID.
  const isOther =
    (slug !== '' && /^[1-9]/.test(text)) ||
    (series !== '' && !CONTAINS_ADR.test(text)) ||
    /^[\da-f]{8}-[\da-f]{4}-/i.test(text);
  return number !== null && !isOther ? { number, text } : undefined;
}

function parentIn({ value }: Passage): number | undefined {
  const { reference } =
    tokenize(value)
      .map((token) => asReference(token))
      .find(({ reference }) => reference) ?? {};
  return reference?.number ?? nameAtPath(reference?.url ?? reference?.file ?? '').number ?? undefined;
}

/** Matches the front matter keys whose nested fields may still be about the record itself. */
const METADATA_GROUP = /^(?:adr|meta|metadata|params|extra)$/;

export function readOwnIds(document: Document): RecordFacts {
  const { named, source, label: pageName } = document;
  const facts: RecordFacts & { dataIds: HeadingId[] } = { dataIds: [], pageName, proposal: readProposalMark(document) };
  for (const passage of named) {
    const { kind, label, section, group, value } = passage;
    if (label === undefined || section.zone !== 'head') continue;
    const parent = WORDS.labels.parent.test(label) ? parentIn(passage) : undefined;
    if (parent !== undefined) facts.parent = parent;
    if (label === 'aliases' && passage.markedAs)
      facts.aliases = value.text.slice(0, 5000).match(/[^\s,:/]+(?=\s*(?:,|$))/g) ?? [];
    if (kind !== 'front-matter' || (group !== undefined && !METADATA_GROUP.test(group))) continue;
    if (label === 'slug' || (label === 'id' && !facts.pageName))
      facts.pageName = nameOf(writtenIn(passage).replace(/\/$/, ''));
    const id = numberIn(passage);
    if (id) facts.dataIds.push({ ...id, firm: true, ...source.rangeOf(spanOfWords(value, id.text)) });
  }
  return facts;
}
