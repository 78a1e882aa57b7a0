import { emojiBeforeId, splitTitle } from '../../record/title.js';

/**
 * Turns the topic that the user typed into a title. A leading id is removed and returned as `leftOut`, because the
 * record gets `number` instead.
 */
export function titleFrom(topic: string, number: number): { title: string; leftOut: string } {
  const { text, prefix, id } = splitTitle(topic);
  // Keep an ambiguous number, as in "404: pages for tenants" or "ADR-1 follow-up": it may be part of the title.
  if (!prefix || (id && !id.firm && Number(id.digits) !== number)) return { title: topic, leftOut: '' };
  const emoji = emojiBeforeId(prefix);
  return { title: emoji + text, leftOut: prefix.slice(emoji.length).trim() };
}
