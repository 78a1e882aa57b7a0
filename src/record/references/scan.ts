import type { Passage } from '../../formats/document.js';
import { formatOf, isDocument, PARSED_EXTENSION } from '../../formats/registry.js';
import { NormalizedSource } from '../../formats/source.js';
import { TIMESTAMP_LABEL } from '../../languages/en/record-words.js';
import { parseDocument } from '../document.js';
import type { PageFacts } from '../facts.js';
import { readPage } from '../index-page.js';
import { exceededLimit } from '../unreadable.js';
import { findReferences, referencesInDocument } from './find.js';
import { numbersAtLinks, sectionsWithIds } from './in-document.js';
import { placementsInProgram } from './in-program.js';
import type { WrittenReference } from './reference.js';

/** The references found in a file of any kind. The result depends only on the file's text and path. */
export interface ScannedFile {
  source: NormalizedSource;
  references: WrittenReference[];
  page?: PageFacts;
  /**
   * True if the front matter has a timestamp such as `created_at`. Such a file is a note that nobody keeps up to date.
   */
  isStamped?: boolean;
  /** If the file was too large or complex to scan, the limit that it exceeded. */
  pastLimit?: string;
}

const isStamp = ({ kind, label = '' }: Passage): boolean => kind === 'front-matter' && TIMESTAMP_LABEL.test(label);

function scanProgram(path: string, text: string): ScannedFile {
  const source = new NormalizedSource(text);
  return { source, references: findReferences(source.text, placementsInProgram(path, source.text), isDocument(path)) };
}

export function scanFile(path: string, text: string): ScannedFile {
  if (!PARSED_EXTENSION.test(path)) return scanProgram(path, text);
  const pastLimit = exceededLimit(text, formatOf(path));
  if (pastLimit) return { source: new NormalizedSource(''), references: [], pastLimit };
  const document = parseDocument(text, formatOf(path));
  const references = referencesInDocument(document, numbersAtLinks(document));
  const sections = sectionsWithIds(document);
  for (const one of sections.size ? references : []) one.section = sections.get(one.number ?? -1);
  const page = readPage(document, references);
  return { source: document.source, references, page, isStamped: document.passages.some(isStamp) };
}

/** Finds the references in plain text that has no markup. */
export function scanWords(words: string): WrittenReference[] {
  return findReferences(words, () => ({ context: 'prose' }), true);
}

/** Returns the numbers of the decisions that a page contains as sections, under headings like "ADR-4: Use queues". */
export function sectionNumbers(path: string, text: string): number[] {
  return exceededLimit(text, formatOf(path)) ? [] : [...sectionsWithIds(parseDocument(text, formatOf(path))).keys()];
}
