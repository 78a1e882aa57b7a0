import type { Passage } from '../../formats/document.js';
import { formatOf, isDocument, READ_FORMAT } from '../../formats/registry.js';
import { Source } from '../../formats/source.js';
import { parseDocument } from '../document.js';
import type { PageFacts } from '../facts.js';
import { readPage } from '../index-page.js';
import { exceededLimit } from '../unreadable.js';
import { findReferences, referencesInDocument } from './find.js';
import { numbersAtLinks, sectionsWithIds } from './in-document.js';
import { settingsInProgram } from './in-program.js';
import type { WrittenReference } from './reference.js';

/** What any file refers to. It depends on the file's text and type alone. */
export interface ScannedFile {
  source: Source;
  references: WrittenReference[];
  page?: PageFacts;
  /** It is stamped with when it was made, as a note is that nobody keeps up to date. */
  isStamped?: boolean;
  /** The limit that kept it from being read. */
  pastLimit?: string;
}

const isStamp = ({ kind, label = '' }: Passage): boolean =>
  kind === 'front-matter' && /^(?:created|logged) at$/.test(label);

function scanProgram(path: string, text: string): ScannedFile {
  const source = new Source(text);
  return { source, references: findReferences(source.text, settingsInProgram(path, source.text), isDocument(path)) };
}

export function scanFile(path: string, text: string): ScannedFile {
  if (!READ_FORMAT.test(path)) return scanProgram(path, text);
  const pastLimit = exceededLimit(text, formatOf(path));
  if (pastLimit) return { source: new Source(''), references: [], pastLimit };
  const document = parseDocument(text, formatOf(path));
  const references = referencesInDocument(document, numbersAtLinks(document));
  const sections = sectionsWithIds(document);
  for (const one of sections.size ? references : []) one.section = sections.get(one.number ?? -1);
  const page = readPage(document, references);
  return { source: document.source, references, page, isStamped: document.passages.some(isStamp) };
}

/** The references in words that a reader sees, with no markup around them. */
export function scanWords(words: string): WrittenReference[] {
  return findReferences(words, () => ({ context: 'prose' }), true);
}

/** The numbers of the decisions that a page keeps as sections. */
export function sectionNumbers(path: string, text: string): number[] {
  return exceededLimit(text, formatOf(path)) ? [] : [...sectionsWithIds(parseDocument(text, formatOf(path))).keys()];
}
