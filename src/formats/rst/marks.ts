import type { Span } from '../../base/spans.js';
import { LABEL_URL_PREFIX } from '../inline.js';
import { type InlineMark, normalizeLabel } from '../marks.js';

/** Resolves a reference name to its URL, if the file defines it. The empty name returns the next anonymous target. */
export type Addresses = (name: string) => { url: string; defined: boolean } | undefined;

const LITERAL = /``(?=\S)(?:[^`]|`(?!`)){1,2000}`{2,4}/.source;
const INTERPRETED =
  /(?<![a-z\d])(?<role>:[\w.:+-]{1,60}:)?`(?<content>(?![\s`])(?:[^`\\]|\\[\s\S]){1,1000})(?<!\s)`(?<ending>__?(?![a-z\d]))?/
    .source;
const BARE_NAME = /(?<![\w./=-])(?<name>[a-z\d][a-z\d.-]{0,60})(?<underscores>__?)(?![\w/.-]*[\w/])/.source;
const UNSHOWN = /(?<!\w)(?:\|(?=\S)[^|\n]{1,60}(?<=\S)\|_{0,2}|\[[\w#*.-]{1,40}\]_)(?!\w)/.source;
export const MARKUP = new RegExp(
  String.raw`\\[\s\S]|(?<literal>${LITERAL})|${INTERPRETED}|${BARE_NAME}|(?<unshown>${UNSHOWN})`,
  'gi',
);

/** Roles whose content is prose. With any other role, or with no role, the content is treated as code. */
export const TEXT_ROLE =
  /^:(?:strong|emphasis|term|abbr|sub|sup|guilabel|dfn|bdg[\w-]*|badge|red|green|blue|orange|bold)?:$/;
export const STRUCK_ROLE = /^:(?:del|strike|strikethrough|line-through):$/;

/** Captures the number in the content of a `:pep:` role: "8" or "some text <8>". */
const PEP_NUMBER = /^(?:[^<]*<)?(\d+)>?$/d;

interface RstReference extends Span {
  role: string;
  label: Span;
  /** The text in angle brackets, as in `label <target>`, or the label if there are no brackets. */
  target: string;
  isEmbedded: boolean;
  isAnonymous: boolean;
}

const LINK_ROLE = /^:(?:std:)?(?:doc|ref|download|any):$/;

function referenceIn({ 0: written, index, groups = {} }: RegExpExecArray): RstReference | undefined {
  const { role = '', content, ending, name, underscores } = groups;
  const words = content ?? name;
  if (words === undefined || (!ending && !name && !LINK_ROLE.test(role))) return undefined;
  const start = index + role.length + Number(!name);
  const opening = words.endsWith('>') ? words.search(/(?<!\\)<[^<]*$/) : -1;
  const target = opening < 0 ? words : words.slice(opening + 1, -1);
  const shown = opening < 0 ? words : words.slice(0, opening).trimEnd();
  const label = shown ? { start, end: start + shown.length } : { start: start + 1, end: start + words.length - 1 };
  const isAnonymous = (ending ?? underscores) === '__';
  return { start: index, end: index + written.length, role, label, target, isEmbedded: opening >= 0, isAnonymous };
}

export function referencesIn(text: string): RstReference[] {
  return /[`_]/.test(text) ? [...text.matchAll(MARKUP)].flatMap((found) => referenceIn(found) ?? []) : [];
}

/**
 * Returns the target name that a reference must look up ('' if anonymous). Undefined if it has its own URL, or a role.
 */
export function nameIn({ role, target, isEmbedded, isAnonymous }: RstReference): string | undefined {
  if (role || (isEmbedded && !/^[^/]*[^\\]_$/.test(target))) return undefined;
  return isAnonymous && !isEmbedded ? '' : normalizeLabel(target.replace(isEmbedded ? /_$|\\/g : /\\/g, ''));
}

export function addressIn({ role, target }: RstReference): string {
  if (role.endsWith('ref:')) return LABEL_URL_PREFIX + normalizeLabel(target);
  return role ? target.replace(/\s+/g, ' ') : target.replace(/\\ /g, '%20').replace(/\s+/g, '').replace(/\\(.)/g, '$1');
}

export function marksIn(found: RegExpExecArray, addresses: Addresses): InlineMark[] {
  const { 0: written, index: start, groups: { literal, role = '', content, unshown } = {} } = found;
  const end = start + written.length;
  const reference = referenceIn(found);
  if (reference) {
    const name = nameIn(reference);
    const labelled = role.endsWith('ref:') ? addresses(normalizeLabel(reference.target))?.url : undefined;
    const own = { url: labelled?.startsWith('#') ? labelled : addressIn(reference), defined: false };
    const address = name === undefined ? own : addresses(name);
    return address ? [{ kind: 'link', start, end, label: reference.label, ...address }] : [];
  }
  const pep = role === ':pep:' ? PEP_NUMBER.exec(content ?? '') : null;
  const [from, to] = (pep?.indices?.[1] ?? []).map((at) => start + role.length + 1 + at);
  // Hide the role's punctuation, so that the visible text reads like "pep 8".
  if (from !== undefined && to !== undefined)
    return [
      { kind: 'hidden', start, end: start + 1 },
      { kind: 'hidden', start: start + role.length - 1, end: from },
      { kind: 'hidden', start: to, end },
    ];
  if (unshown || STRUCK_ROLE.test(role)) return [{ kind: 'hidden', start, end }];
  // Treat `_0007 Cache` as prose and not as code: it is a reference whose underscore was put on the wrong side.
  if (content !== undefined && (TEXT_ROLE.test(role) || (!role && /^_\S*\d/.test(content))))
    return [
      { kind: 'hidden', start, end: start + role.length + 1 },
      { kind: 'hidden', start: end - 1, end },
    ];
  if (!literal && content === undefined) return [];
  return [
    { kind: 'hidden', start, end: start + role.length },
    { kind: 'code', start: start + role.length, end },
  ];
}

export function rstMarks(text: string, addresses: Addresses): InlineMark[] {
  return /[`_|]/.test(text) ? [...text.matchAll(MARKUP)].flatMap((found) => marksIn(found, addresses)) : [];
}

/** Converts a name to an HTML id as docutils does. GitHub and Sphinx both use these ids. */
export function docutilsId(name: string): string {
  const words = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return words.replace(/[^a-z\d]+/g, '-').replace(/^[-\d]+|-$/g, '');
}
