import type { Element } from 'hast';
import { Parser } from 'htmlparser2';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { h } from '../element.js';

const NEEDS_NO_END = /^(?:br|hr|img|input|wbr|col|source|embed|p|li|d[dt]|t[dhr]|t(?:head|body|foot))$/i;
/** A browser would take what follows one of these for a program, or hide it. */
const HIDES_TEXT =
  /^(?:script|style|textarea|title|xmp|no(?:embed|frames|script)|plaintext|template|frameset|base|link|meta)$/i;

/** `Optional<User>` and `<env>` are words, and a script is shown and not dropped. It is the sanitiser that makes a page safe. */
function withStrayTagsAsText(html: string): string {
  const closed = new Set(Array.from(html.matchAll(/<\/([\w.:-]{1,60})\s*>/g), ([, name]) => name));
  return html.replace(
    /<(?!\/?(?:p|li|ul|td|tr|code|strong|h\d)>)(?=\/?([a-z][\w.:-]{0,59})([^<>]{0,1000}))/gi,
    (opening, name: string, rest: string) => {
      const isElement =
        closed.has(name) ||
        (NEEDS_NO_END.test(name) && name !== 'P') ||
        (/=|\/$/.test(rest) && !/^iframe$/i.test(name));
      return isElement && !HIDES_TEXT.test(name) ? opening : '&lt;';
    },
  );
}

const BLOCK = /^(?:p|li|[uod]l|d[dt]|h\d|div|pre|blockquote|table|t[dhr]|thead|tbody)$/;

/** Every element comes out closed, so that none reaches the rest of the page. */
export function parseBody(html: string): Element {
  if (html.length > LIMITS.pageChars * 10) throw new UserError('its links or substitutions make it too long');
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
