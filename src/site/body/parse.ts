import type { Element } from 'hast';
import { Parser } from 'htmlparser2';
import { addTo } from '../../base/collections.js';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { applySplices } from '../../base/spans.js';
import { h } from '../element.js';

const NEEDS_NO_END = /^(?:[bh]r|BR|wbr|p|li|d[dt]|t[dhr]|t(?:head|body|foot))$/;
/** A browser would take what follows one of these for a program, or hide it. */
const HIDES_TEXT =
  /^(?:script|style|textarea|title|xmp|no(?:embed|frames|script)|plaintext|template|frameset|base|link|meta)$/i;

const TAG = /<(?!\/?(?:p|li|td|tr)>)(\/?)([a-z][\w.:-]{0,59})([^<>]{0,1000})/gi;

/** `Optional<User>` and `<env>` are words, and a script is shown and not dropped. It is the sanitiser that makes a page safe. */
function withStrayTagsAsText(html: string): string {
  const strays: number[] = [];
  const unclosed = new Map<string, number[]>();
  for (const { 1: closes, 2: name = '', 3: rest = '', index } of html.matchAll(TAG)) {
    const isElement = NEEDS_NO_END.test(name) || (/=|\/$/.test(rest) && !/^iframe$/i.test(name));
    if (HIDES_TEXT.test(name) || /^[A-Z].*[a-z]/.test(name)) strays.push(index);
    else if (closes) unclosed.get(name)?.pop();
    else if (!rest.endsWith('/') || !isElement) addTo(unclosed, name, isElement ? -1 : index);
  }
  const stray = [...strays, ...[...unclosed.values()].flat()].filter((index) => index >= 0);
  return applySplices(
    html,
    stray.map((start) => ({ start, end: start + 1, text: '&lt;' })),
  );
}

const BLOCK = /^(?:p|li|[uod]l|d[dt]|h\d|div|pre|blockquote|table|t[dhr]|thead|tbody)$/;

/** Every element comes out closed, so that none reaches the rest of the page. */
export function parseBody(html: string): Element {
  if (html.length > LIMITS.pageChars * 10) throw new UserError('what it repeats makes it too long');
  const body = h('div');
  const open = [body];
  let elements = 0;
  const parser = new Parser({
    onopentag(tagName, attributes) {
      if (open.length > LIMITS.nesting * 2) throw new UserError('its markup is nested too deeply');
      if (++elements > LIMITS.pageElements) throw new UserError(`it has more than ${LIMITS.pageElements} elements`);
      const { properties = {} } = Object.keys(attributes).length ? h('input', attributes) : {};
      const element: Element = { type: 'element', tagName, properties, children: [] };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    onclosetag: () => open.length > 1 && open.pop(),
    ontext(value) {
      const { children } = open.at(-1) ?? body;
      const last = children.at(-1);
      if (last?.type === 'text') last.value += value;
      // The line ends between blocks would be a third of all nodes.
      else if (value !== '\n' || last?.type !== 'element' || !BLOCK.test(last.tagName))
        children.push({ type: 'text', value });
    },
  });
  parser.end(withStrayTagsAsText(html));
  return body;
}
