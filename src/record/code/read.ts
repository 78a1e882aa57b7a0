import { unique } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import type { Block, Document } from '../../formats/document.js';
import { WORDS } from '../../languages/registry.js';
import type { RecordFacts } from '../facts.js';
import { readEnforcement } from './enforcement.js';
import { readNamedPaths } from './named-paths.js';
import { readScope } from './scope.js';

function enforcementBlocks({ sections, blocks, source }: Document): Block[] {
  const holders = sections
    .filter(({ name, parent }) => WORDS.code.enforcement.test(name) && parent?.zone !== 'options')
    .slice(0, 20);
  return (holders.length ? blocks : []).filter(
    ({ kind, start, end }) =>
      kind === 'code' &&
      holders.some(({ content }) => content.start <= start && start < content.end) &&
      /(?:forbid|require)\w{0,3}[_-]?(?:pattern|import)/i.test(source.text.slice(start, end)),
  );
}

/** What a record says of the code. */
export function codeFacts(document: Document): RecordFacts {
  const scope = readScope(document).slice(0, LIMITS.recordPaths);
  const blocks = enforcementBlocks(document);
  return {
    names: readNamedPaths(document, scope),
    scope: unique(scope.map(({ text }) => text)),
    enforces: blocks.length ? readEnforcement(document.source, blocks) : [],
  };
}
