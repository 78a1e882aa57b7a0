import { hasPhrase } from '../base/patterns.js';
import type { Document, Passage } from '../formats/document.js';
import { type Inline, sliceInline } from '../formats/inline.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { DEPENDENCY_SEPARATORS } from '../languages/en/record-words.js';
import { asReference, type Token, tokenize } from '../languages/tokens.js';
import type { ReferenceFact } from './facts.js';

// Reads which other records a record says it depends on.

const LONGEST_LIST = 2000;

/**
 * Returns the references listed at the start of the text, as in "ADR-1, ADR-2 and ADR-3". A reference inside a remark
 * is only a mention, so it is left out.
 */
function leadingReferences(inline: Inline, mayBeNumbers: boolean): Token[] {
  const found: Token[] = [];
  let opensItem = true;
  for (const written of tokenize(sliceInline(inline, 0, LONGEST_LIST))) {
    const token = mayBeNumbers ? asReference(written) : written;
    if (token.symbol === '.') break;
    if (opensItem && token.reference) found.push(token);
    else if (!found.length && !DEPENDENCY_SEPARATORS.has(token.symbol)) break;
    else if (!DEPENDENCY_SEPARATORS.has(token.symbol) && token.symbol !== 'ASIDE') break;
    opensItem = DEPENDENCY_SEPARATORS.has(token.symbol);
  }
  return found;
}

function dependenciesIn(passage: Passage): Token[] {
  const { kind, label, lead, section, value, whole, quoted } = passage;
  if (section.zone === 'options' || quoted || kind === 'heading') return [];
  const { dependsOn, saysDepends } = FIELD_WORDS;
  // In a subsection, a "Depends on" label belongs to a phase or a task, and not to the record.
  const isOwn = section.zone === 'head' || !section.parent;
  if (label !== undefined && dependsOn.test(label))
    return isOwn && !lead?.listDepth ? leadingReferences(value, kind === 'front-matter') : [];
  if (isOwn && (dependsOn.test(section.name) || (kind !== 'cell' && dependsOn.test(lead?.label ?? ''))))
    return leadingReferences(whole, false);
  const opening = section.zone === 'head' ? FIELD_WORDS.opensWithDepends.exec(whole.visible) : null;
  const clauses = opening ? [opening] : Array.from(whole.visible.matchAll(saysDepends));
  return clauses.flatMap(({ 0: words, index }) => leadingReferences(sliceInline(whole, index + words.length), false));
}

export function readDependencies({ passages, named, source }: Document): ReferenceFact[] {
  const mayHaveAny =
    hasPhrase(source.text, 'epend', 1) ||
    named.some(({ label, section }) => FIELD_WORDS.dependsOn.test(label ?? section.name));
  return (mayHaveAny ? passages.flatMap(dependenciesIn) : []).map((token) => ({
    ...token.reference,
    ...source.rangeOf(token),
  }));
}
