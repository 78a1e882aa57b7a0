import { decode } from '../base/encoding.js';
import { nameOf } from '../base/paths.js';
import { withoutXmlComments } from '../formats/hidden-html.js';
import { namedForContent, portableName } from './addresses.js';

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
    `<svg xmlns="http://www.w3.org/2000/svg" style="color-scheme:light"${size.join('')}${box ? ` viewBox="0 0 ${box}"` : ''}>${image}</svg>\n`,
  );
}

const FOLLOWS_THEME = /((?<![\w-])color-scheme: ?)(?:light dark|dark light)/g;

/** Images stand on white in both themes. A drawing that followed the dark theme, as those of draw.io do, would lose its lines there. */
function inLightTheme(drawing: Buffer): Buffer {
  return Buffer.from(drawing.toString('latin1').replace(FOLLOWS_THEME, '$1light'), 'latin1');
}

export function publishedImage(path: string, bytes: Buffer): { path: string; content: Buffer } {
  const extension = IMAGE.exec(path)?.[0].toLowerCase() ?? '';
  const content = extension === '.svg' ? asImageOnly(inLightTheme(withoutXmlComments(bytes))) : bytes;
  return {
    path: namedForContent(`images/${portableName(nameOf(path).replace(IMAGE, ''))}`, extension, content),
    content,
  };
}
