import type { Element } from 'hast';
import { Parser } from 'htmlparser2';
import { UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { withStrayTagsAsText } from '../../formats/html.js';
import { h } from '../element.js';

const BLOCK = /^(?:p|li|[uod]l|d[dt]|h\d|div|pre|blockquote|table|t[dhr]|thead|tbody)$/;

/** Parses HTML into a tree. Unclosed tags are closed, so they cannot affect the rest of the page. */
export function parseBody(html: string): Element {
  if (html.length > LIMITS.pageChars * 10)
    throw new UserError('its HTML is too long once repeated content is expanded');
  const body = h('div');
  const open = [body];
  let elements = 0;
  const parser = new Parser({
    onopentag(tagName, attributes) {
      if (open.length > LIMITS.nesting * 2) throw new UserError('its markup is nested too deeply');
      if (++elements > LIMITS.pageElements) throw new UserError(`it has more than ${LIMITS.pageElements} elements`);
      const { properties = {} } = Object.keys(attributes).length ? h('input', attributes) : {};
      const element: Element = { type: 'element', tagName, properties, children: [] };
      // The sanitiser does not allow `<center>`, so convert it to `<div align="center">`.
      if (tagName === 'center') Object.assign(element, { tagName: 'div', properties: { align: 'center' } });
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    onclosetag: () => open.length > 1 && open.pop(),
    ontext(value) {
      const { children } = open.at(-1) ?? body;
      const last = children.at(-1);
      if (last?.type === 'text') last.value += value;
      // Drop the line breaks between block elements, which would otherwise make up a third of all nodes.
      else if (value !== '\n' || last?.type !== 'element' || !BLOCK.test(last.tagName))
        children.push({ type: 'text', value });
    },
  });
  parser.end(withStrayTagsAsText(html));
  return body;
}
