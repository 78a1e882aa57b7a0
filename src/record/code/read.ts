import { unique } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { wordsOf } from '../../base/words.js';
import type { Document, LeafBlock } from '../../formats/document.js';
import { WORDS } from '../../languages/registry.js';
import type { ParsedDocument } from '../document.js';
import type { NamedPath, RecordFacts } from '../facts.js';
import { readEnforcement } from './enforcement.js';
import { readLinkedPaths } from './linked-paths.js';
import { readNamedPaths } from './named-paths.js';
import { type GlobInRecord, readScope } from './scope.js';

const HAS_RULES = /(?:forbid|require)\w{0,3}[_-]?(?:pattern|import)|"(?:forbid\w*|requires?)"\s*:/i;

/** Returns the blocks of patterns under an "Enforcement" heading or label. The JSON need not be in a code fence. */
function enforcementBlocks({ sections, blocks, source: { text } }: Document): LeafBlock[] {
  if (!text.includes('{') && !blocks.some(({ kind }) => kind === 'code')) return [];
  if (!HAS_RULES.test(text)) return [];
  const isName = (words: string): boolean => WORDS.code.enforcement.test(words);
  const enforcementSections = sections
    .filter(({ name, parent }) => isName(name) && parent?.zone !== 'options')
    .slice(0, 20);
  const textOf = (block: LeafBlock | undefined): string => (block ? text.slice(block.start, block.end) : '');
  return blocks.filter((block, order) => {
    const label = textOf(blocks[order - 1]);
    const isUnderEnforcement =
      enforcementSections.some(({ content }) => content.start <= block.start && block.start < content.end) ||
      (blocks[order - 1]?.kind === 'paragraph' && label.length < 20 && isName(wordsOf(label).join(' ')));
    return (
      isUnderEnforcement && (block.kind === 'code' || /^\s*\{/.test(textOf(block))) && HAS_RULES.test(textOf(block))
    );
  });
}

function placedGlob({ source }: Document, { text, start, end, isValue }: GlobInRecord): NamedPath {
  const path = text.replace(/^!/, '');
  return {
    path,
    ...source.rangeOf({ start: source.text[start] === '!' ? start + 1 : start, end }),
    ...(isValue && { isValue }),
    ...(path !== text && { isException: true }),
  };
}

/** Reads the facts that tie a record to code: named and linked paths, its scope, and its enforced patterns. */
export function codeFacts(document: ParsedDocument): RecordFacts {
  const written = readScope(document);
  const scope = written.slice(0, LIMITS.recordPaths);
  const blocks = enforcementBlocks(document);
  const { patterns = [], globs = [] } = blocks.length ? readEnforcement(document.source, blocks) : {};
  const { names, isCut } = readNamedPaths(document, scope);
  return {
    names,
    linkedPaths: readLinkedPaths(document),
    scope: unique(scope.map(({ text }) => text)),
    globs: [
      ...scope.map((glob) => placedGlob(document, glob)),
      ...globs.map((glob): NamedPath => ({ ...placedGlob(document, glob), isEnforced: true })),
    ],
    enforces: patterns,
    pastLimits: isCut || written.length > scope.length ? [`it names more than ${LIMITS.recordPaths} paths`] : [],
  };
}
