import { matchAt } from '../../base/patterns.js';
import { escapeHtml } from '../html.js';
import { type Addresses, docutilsId, MARKUP, marksIn, STRUCK_ROLE, TEXT_ROLE } from './marks.js';

/** Lookups for what one file defines: link targets, substitutions and footnotes. */
export interface Definitions {
  addresses: Addresses;
  /** Returns the substitution's HTML, or undefined if it is not defined. */
  substitution(name: string): string | undefined;
  footnote(label: string): { id: string; mark: string } | undefined;
}

const OPENS = String.raw`(?<![^\s\p{Ps}\p{Pi}\p{Pf}\p{Pd}\p{Po}<])(?<!\*)`;
const CLOSES = String.raw`(?![^\s\p{Pe}\p{Pi}\p{Pf}\p{Pd}\p{Po}>])`;
const EMPHASIS = new RegExp(String.raw`${OPENS}(\*\*?)(?![\s*])([^]{1,2000}?)(?<![\s\\])\1${CLOSES}`, 'yu');
const ADDRESS = /https?:\/\/[^\s<>"`\u3000-\u303f\uff00-\uff65]*[\w/=#~+*-]/y;
const START = new RegExp(String.raw`\*|\bhttps?://|${MARKUP.source}`, 'gi');
const ELEMENTS: Record<string, string> = {
  strong: 'strong',
  bold: 'strong',
  sub: 'sub',
  subscript: 'sub',
  sup: 'sup',
  superscript: 'sup',
  kbd: 'kbd',
};

const plain = (text: string): string => escapeHtml(text.replace(/\\(?:\s|(.))/gs, '$1'));

export const link = (url: string, label: string): string => `<a href="${escapeHtml(url)}">${label}</a>`;

function interpreted(role: string, content: string): string {
  const name = role.slice(1, -1);
  if (name === 'pep') return link(`https://peps.python.org/pep-${content.padStart(4, '0')}/`, `PEP ${plain(content)}`);
  if (name === 'rfc') return link(`https://www.rfc-editor.org/rfc/rfc${content}`, `RFC ${plain(content)}`);
  const isText = !role || TEXT_ROLE.test(role);
  const element =
    (Object.hasOwn(ELEMENTS, name) && ELEMENTS[name]) || (STRUCK_ROLE.test(role) ? 'del' : isText ? 'em' : 'code');
  const shown = role ? content.replace(/(?<=\S)\s<[^<>]+>$|^~[\w.]*\./, '') : content;
  return `<${element}>${element === 'code' ? escapeHtml(shown) : plain(shown)}</${element}>`;
}

function footnoteOrSubstitutionHtml(
  written: string,
  { addresses, substitution, footnote }: Definitions,
): string | undefined {
  const name = written.replace(/^.|.(?:__?)?$/g, '');
  if (written.startsWith('[')) {
    const note = footnote(name);
    return note && `<sup>${link(`#${note.id}`, `[${escapeHtml(note.mark)}]`)}</sup>`;
  }
  const shown = substitution(name);
  const url = written.endsWith('_') ? addresses(written.endsWith('__') ? '' : name.toLowerCase())?.url : undefined;
  return url && shown ? link(url, shown) : shown;
}

function markupHtml(found: RegExpExecArray, definitions: Definitions): string {
  const { 0: written, input, groups: { literal, role = '', content, ending, unshown } = {} } = found;
  if (literal) return `<code>${escapeHtml(literal.slice(2, -2))}</code>`;
  if (unshown) return footnoteOrSubstitutionHtml(written, definitions) ?? plain(written);
  if (content !== undefined && input[found.index - 1] === '_')
    return `<span id="${docutilsId(content)}">${plain(content)}</span>`;
  const [mark] = marksIn(found, (name) => {
    const address = definitions.addresses(name);
    return address?.url === '#' ? { ...address, url: `#${docutilsId(name)}` } : address;
  });
  if (mark?.kind === 'link') return link(mark.url, plain(input.slice(mark.label.start, mark.label.end)));
  return content === undefined || ending ? plain(written) : interpreted(role, content);
}

/** Returns the bare URL that starts at this offset, if any. A closing bracket is included only if the URL opened it. */
function addressAt(text: string, start: number): string | undefined {
  const [address] = matchAt(ADDRESS, text, start) ?? [];
  if (!address) return undefined;
  let unclosed = address.split(/[([]/).length - address.split(/[)\]]/).length;
  let end = start + address.length;
  for (let at = end; at < text.length && '()[]'.includes(text.charAt(at)); at++) {
    unclosed += '(['.includes(text.charAt(at)) ? 1 : -1;
    if (unclosed < 0) break;
    if (!unclosed) end = at + 1;
  }
  return text.slice(start, end);
}

/** Renders inline markup, which cannot nest in reStructuredText. An unresolved reference is shown as it was typed. */
export function inlineHtml(text: string, definitions: Definitions): string {
  let [html, done] = ['', 0];
  for (let found = matchAt(START, text, 0); found; found = matchAt(START, text, done)) {
    const { 0: written, index } = found;
    const emphasis = written === '*' ? matchAt(EMPHASIS, text, index) : null;
    const address = addressAt(text, index);
    const element = emphasis?.[1] === '*' ? 'em' : 'strong';
    html += escapeHtml(text.slice(done, index).replace(written[0] === '`' ? /(?<!\w)_$/ : /^$/, ''));
    if (emphasis) html += `<${element}>${plain(emphasis[2] ?? '')}</${element}>`;
    else html += address ? link(address, escapeHtml(address)) : markupHtml(found, definitions);
    done = index + (emphasis?.[0] ?? address ?? written).length;
  }
  return html + escapeHtml(text.slice(done));
}
