import { hasPhrase } from '../base/patterns.js';
import type { Document, Passage } from '../formats/document.js';
import { type Inline, sliceInline } from '../formats/inline.js';
import { FIELD_WORDS } from '../languages/en/field-words.js';
import { asReference, type Token, tokenize } from '../languages/tokens.js';
import type { Label } from './facts.js';

// The records that a record says it depends on.

const LONGEST_LIST = 2000;
const JOINTS = new Set([',', ';', 'and', '&', '+', '[', ']', '"', "'", 'both']);

/** The references that open the text, or an item of a list in it. One in a remark is only mentioned. */
function referencesOpening(inline: Inline, mayBeNumbers: boolean): Token[] {
  const found: Token[] = [];
  let opensItem = true;
  for (const written of tokenize(sliceInline(inline, 0, LONGEST_LIST))) {
    const token = mayBeNumbers ? asReference(written) : written;
    if (token.symbol === '.') break;
    if (opensItem && token.reference) found.push(token);
    else if (!found.length && !JOINTS.has(token.symbol)) break;
    else if (!JOINTS.has(token.symbol) && token.symbol !== 'ASIDE') break;
    opensItem = JOINTS.has(token.symbol);
  }
  return found;
}

function dependenciesIn(passage: Passage): Token[] {
  const { kind, label, lead, section, value, whole, quoted } = passage;
  if (section.zone === 'options' || quoted || kind === 'heading') return [];
  const { dependsOn, saysDepends } = FIELD_WORDS;
  // Deeper in the text, such a label is that of a phase or a task.
  const isOwn = section.zone === 'head' || !section.parent;
  if (label !== undefined && dependsOn.test(label))
    return isOwn && !lead?.listDepth ? referencesOpening(value, kind === 'front-matter') : [];
  if (isOwn && (dependsOn.test(section.name) || (kind !== 'cell' && dependsOn.test(lead?.label ?? ''))))
    return referencesOpening(whole, false);
  const opening = section.zone === 'head' ? FIELD_WORDS.opensWithDepends.exec(whole.visible) : null;
  const clauses = opening ? [opening] : Array.from(whole.visible.matchAll(saysDepends));
  return clauses.flatMap(({ 0: words, index }) => referencesOpening(sliceInline(whole, index + words.length), false));
}

export function readDependencies({ passages, named, source }: Document): Label[] {
  const mayHaveAny =
    hasPhrase(source.text, 'epend') ||
    named.some(({ label, section }) => FIELD_WORDS.dependsOn.test(label ?? section.name));
  return (mayHaveAny ? passages.flatMap(dependenciesIn) : []).map((token) => ({
    ...token.reference,
    ...source.rangeOf(token),
  }));
}
