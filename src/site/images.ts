import { createHash } from 'node:crypto';
import { decode } from '../base/encoding.js';
import { nameOf } from '../base/paths.js';
import { withoutXmlComments } from '../formats/hidden-html.js';
import { portableName } from './addresses.js';

/** No other kind of file is copied into the site, whatever a record points to. */
export const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|bmp|ico|svg)$/i;

/** Opened on its own, a drawing runs its scripts and fetches what it names. As an image inside another it does neither. */
function asImageOnly(drawing: Buffer): Buffer {
  const root = /<svg\b[^<>]{0,5000}/.exec(decode(drawing)?.text ?? '')?.[0] ?? '';
  const attribute = (name: string, value: string): string | undefined =>
    new RegExp(`\\s${name}\\s*=\\s*["']\\s*${value}\\s*["']`).exec(root)?.[1];
  const size = ['width', 'height'].flatMap((side) => {
    const length = attribute(side, String.raw`([\d.]+(?:[a-z]{2})?)`);
    return length ? ` ${side}="${length}"` : [];
  });
  const box = attribute('viewBox', String.raw`(?:[-\d.e]+[\s,]+){2}([\d.e]+[\s,]+[\d.e]+)`);
  const image = `<image width="100%" height="100%" href="data:image/svg+xml;base64,${drawing.toString('base64')}"/>`;
  return Buffer.from(
    `<svg xmlns="http://www.w3.org/2000/svg"${size.join('')}${box ? ` viewBox="0 0 ${box}"` : ''}>${image}</svg>\n`,
  );
}

/** Named for its content, so that two of one name stay apart and a browser may keep it. */
export function publishedImage(path: string, bytes: Buffer): { path: string; content: Buffer } {
  const extension = IMAGE.exec(path)?.[0].toLowerCase();
  const hash = createHash('sha256').update(bytes).digest('hex').slice(0, 10);
  const name = portableName(nameOf(path).replace(IMAGE, ''));
  return {
    path: `images/${name}-${hash}${extension}`,
    content: extension === '.svg' ? asImageOnly(withoutXmlComments(bytes)) : bytes,
  };
}
