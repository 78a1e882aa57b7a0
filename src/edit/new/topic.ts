import { emojiBeforeId, splitTitle } from '../../record/title.js';

/** The title of the record that takes this number, and the typed id that gives way to the log's own. */
export function titleFrom(topic: string, number: number): { title: string; leftOut: string } {
  const { text, prefix, id } = splitTitle(topic);
  // "404: pages for tenants" and "ADR-1 follow-up" may well be whole titles.
  if (!prefix || (id && !id.firm && Number(id.digits) !== number)) return { title: topic, leftOut: '' };
  const emoji = emojiBeforeId(prefix);
  return { title: emoji + text, leftOut: prefix.slice(emoji.length).trim() };
}
