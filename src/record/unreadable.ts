import { LIMITS } from '../base/limits.js';
import { containing, lineAt } from '../base/spans.js';
import type { Document } from '../formats/document.js';
import type { Format } from '../formats/format.js';
import { verbOffsets } from '../languages/en/claims/verbs.js';
import { countForeignVerbs } from '../languages/foreign/quick-tests.js';
import type { ExcerptFact, FileFacts } from './facts.js';

export function unreadable(reason: string): FileFacts {
  return { unreadable: { text: reason } };
}

export function oversized(): FileFacts {
  return unreadable(`it is larger than the limit of ${LIMITS.recordBytes / 1024 / 1024} MB`);
}

/** Returns a description of the limit that this text exceeds, or undefined if it is within all limits. */
export function exceededLimit(text: string, format: Format): string | undefined {
  const { recordVerbs } = LIMITS;
  const excess = format.exceededLimit(text);
  if (excess) return excess;
  return text.length > 2 * recordVerbs &&
    verbOffsets(text).length + countForeignVerbs(text, recordVerbs + 1) > recordVerbs
    ? `${recordVerbs} verbs such as "supersedes"`
    : undefined;
}

/** Returns the first line of a git merge conflict outside code blocks, or undefined if there is none. */
export function conflictMarker({ source, blocks }: Document): ExcerptFact | undefined {
  const { text } = source;
  if (!text.includes('<<<<<<<')) return undefined;
  const code = blocks.filter((block) => block.kind === 'code');
  const underlines = new Set(blocks.map(({ kind, outerEnd }) => kind === 'heading' && outerEnd));
  const opening = [...text.matchAll(/^(<{7,})(?: .*)?\r?$/gm)].find(
    ({ index, 1: mark = '' }) => !containing(code, index) && !underlines.has(index + mark.length),
  );
  // Git's `conflict-marker-size` attribute can change the length of the markers, so take it from the opening one.
  const size = opening?.[1]?.length;
  const isConflict =
    opening && new RegExp(`^(?:={${size}}|>{${size}}(?: .*)?)\\r?$`, 'm').test(text.slice(opening.index));
  return isConflict
    ? { text: 'it contains merge conflict markers', ...source.rangeOf(lineAt(text, opening.index)) }
    : undefined;
}
