import { type Inline, sliceInline } from './inline.js';

const AT_OPENING = String.raw`(?:^|(?<=[|·•;] ))[ \t]*`;
const BOLD_NAME = String.raw`(?<strong>\*\*|__)(?<bold>\p{L}[^\n*:]{0,40})\k<strong>(?=\s*\S)`;
const PLAIN_NAME = String.raw`(?<plain>\p{L}[\p{L} ()/-]{0,40}?)[*_]*(?:[ \t]*:(?!//)|\s*\n:|[ \t][-–—=](?=\s))`;
const LOOSE_FIELD = `${AT_OPENING}(?:${BOLD_NAME}|${PLAIN_NAME})`;

/**
 * Finds everything that looks like a field: a name that is bold or is followed by a colon or a dash, and then a value.
 * The main parser is stricter and accepts only known labels in these forms, since a sentence may look the same.
 */
export function looseFieldsIn(inline: Inline): { name: string; value: Inline; opensText: boolean }[] {
  const visible = inline.visible.slice(0, 2000);
  return Array.from(visible.matchAll(new RegExp(LOOSE_FIELD, 'gmu')), ({ 0: label, index, groups }) => {
    const start = index + label.length;
    const rest = /^\s*[^\n]*/.exec(visible.slice(start))?.[0] ?? '';
    const value = sliceInline(inline, start, start + rest.length);
    return { name: groups?.bold ?? groups?.plain ?? '', value, opensText: index === 0 };
  });
}
