import type { Document } from '../../formats/document.js';
import { tokenize, withAsides } from '../../languages/tokens.js';
import type { Mention } from '../facts.js';
import { idsIn, mayBeAnotherProjects } from './ids.js';

const LONGEST_TOKENIZED = 50_000;
const LIST_OF_IDS = /adrs\s*\d|adr\W?\d+\/\d/i;

/** Ids written as text, outside links and code. Each is kept once, at its first place. */
export function readMentions({ source, passages }: Document): Mention[] {
  const mentions = new Map<string, Mention>();
  const add = (reference: Omit<Mention, 'line' | 'column'>, offset: number): void => {
    const key = `${reference.series}|${reference.number}|${reference.suffix}`;
    const known = mentions.get(key);
    if (!known || (known.foreign && !reference.foreign)) mentions.set(key, { ...reference, ...source.locate(offset) });
  };
  for (const { whole, kind } of passages) {
    if (kind === 'title' || !/adr/i.test(whole.visible)) continue;
    for (const { reference, start, end, idStart } of idsIn(whole.visible))
      add(
        mayBeAnotherProjects(whole.visible, start, end) ? { ...reference, foreign: true } : reference,
        whole.start + idStart,
      );
    if (whole.text.length > LONGEST_TOKENIZED || !LIST_OF_IDS.test(whole.visible)) continue;
    for (const { reference, digits, start } of withAsides(tokenize(whole))) {
      if (digits && reference?.number !== undefined) add({ ...reference, number: reference.number }, start);
    }
  }
  return [...mentions.values()];
}
