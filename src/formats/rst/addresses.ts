import { once } from '../../base/collections.js';
import { normalizeLabel } from '../marks.js';
import type { RstStructure } from './blocks.js';
import { type Addresses, addressIn, nameIn, referencesIn } from './marks.js';

/**
 * Returns a function that resolves a reference name to its URL. Names are defined by targets, by headings, and by links
 * with an embedded URL.
 */
export function addressFinder(text: string, { pieces, targets }: RstStructure): Addresses {
  const anonymous = targets.filter(({ label }) => !label).reverse();
  const named = once(() => {
    const embedded = referencesIn(text).filter((one) => !one.role && !one.isAnonymous && nameIn(one) === undefined);
    const urls = new Map<string, { url: string; defined: boolean }>();
    for (const { kind, start, end } of pieces)
      if (kind === 'heading')
        urls.set(normalizeLabel(text.slice(start, end).replace(/[*`]/g, '')), { url: '#', defined: false });
    for (const one of embedded)
      urls.set(normalizeLabel(text.slice(one.label.start, one.label.end)), { url: addressIn(one), defined: true });
    for (const { label, url } of targets) urls.set(label, { url: url || '#', defined: true });
    return urls;
  });
  return (name) => {
    const next = name ? undefined : anonymous.pop();
    const found = name ? named().get(name) : next && { url: next.url, defined: true };
    // A target may be an alias of another target, as in `.. _a: b_`.
    const alias = /^`?([^/]+?)`?_$/.exec(found?.url.slice(0, 500) ?? '')?.[1];
    return alias ? named().get(normalizeLabel(alias)) : found;
  };
}
