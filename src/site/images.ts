import { decode } from '../base/encoding.js';
import { nameOf } from '../base/paths.js';
import { withoutXmlComments } from '../formats/hidden-html.js';
import { namedForContent, portableName } from './addresses.js';

/** Matches the image files that may be copied into the site. No other file is copied, even if a record links to it. */
export const IMAGE = /\.(?:png|jpe?g|gif|webp|avif|bmp|ico|svg)$/i;

const SVG_OPENING_TAG = /<svg\b[^<>]{0,5000}/;

/**
 * Wraps an SVG as an image inside another SVG. Opened directly, an SVG can run scripts and fetch other files. As an
 * embedded image it can do neither.
 */
function asImageOnly(drawing: Buffer): Buffer {
  const root = SVG_OPENING_TAG.exec(decode(drawing)?.text ?? '')?.[0] ?? '';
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

/**
 * Forces an SVG to its light colour scheme. Images have a white background in both themes, so the lines of an SVG that
 * follows the dark theme, as those from draw.io do, would be invisible.
 */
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
