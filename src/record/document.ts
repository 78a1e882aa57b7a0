import type { Document, Terms } from '../formats/document.js';
import { fieldSplitter } from '../formats/fields.js';
import type { Format } from '../formats/format.js';
import { WORDS } from '../languages/registry.js';
import { isClassicSection, sectionName, zoneOf } from '../languages/sections.js';

const TERMS: Terms = {
  sectionName,
  isClassicSection,
  zoneOf,
  notice: WORDS.sections.notice,
  untitled: WORDS.sections.untitled,
  splitFields: fieldSplitter(WORDS.labels),
  table: WORDS.labels,
};

/** The file's sections and fields, in any of the languages. */
export function parseDocument(text: string, format: Format): Document {
  return format.parse(text, TERMS);
}
