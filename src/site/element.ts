import type { Element, ElementContent } from 'hast';
import { h as html, type Properties, s as svg } from 'hastscript';

/** The content of an element. A string is always escaped as text, so no page is built by joining HTML strings. */
export type Child = ElementContent | string | undefined | readonly Child[];

type Maker = (selector: string, first?: Properties | Child, ...children: Child[]) => Element;

// hastscript accepts arrays of children nested to any depth, but its types allow only two levels. Hence the casts.
export const h = html as Maker;
export const s = svg as Maker;

/** Adds a space after each part that is present, so that the words stay apart for a screen reader or without CSS. */
export const spaced = (...parts: Child[]): Child => parts.map((part) => part && [part, ' ']);
