import type { Element, ElementContent } from 'hast';
import { h as html, type Properties, s as svg } from 'hastscript';

/** A string is always text, so no page is put together from markup. */
export type Child = ElementContent | string | undefined | readonly Child[];

type Maker = (selector: string, first?: Properties | Child, ...children: Child[]) => Element;

// hastscript takes lists at any depth, and its types only two deep.
export const h = html as Maker;
export const s = svg as Maker;

/** With a space behind each that is there, for a reader who does not see the gaps. */
export const spaced = (...parts: Child[]): Child => parts.map((part) => part && [part, ' ']);
