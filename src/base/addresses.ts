// The addresses of git repositories.

import { cleanPath, joinPath } from './paths.js';

const USER = '(?:[^/?#]*@)?';
const HOST = String.raw`([\w.-]{2,})`;
/** A path with `@` or `:` may be the rest of a password that holds a slash. */
const PATH = String.raw`/?([^\s?#;@:]+?)(?:\.git)?/*(?:[?#;].*)?$`;
const HELPER = String.raw`^(?:[\w+-]+::)?`;
const AS_URL = new RegExp(String.raw`${HELPER}[\w+-]+://${USER}${HOST}(?::\d*)?/${PATH}`);
const AS_FOR_SCP = new RegExp(`${HELPER}${USER}${HOST}:(?!//)${PATH}`);

/** A remote's address as `host/owner/name`. Any other part may hold a token. A folder has no such form. */
export function hostAndPath(address: string): string | undefined {
  return (AS_URL.exec(address) ?? AS_FOR_SCP.exec(address))?.slice(1).join('/');
}

/**
 * What all addresses of one repository share, in lower case: `owner/name`, or the path of a folder. The host is left out,
 * since ssh and https may name it differently. An address such as `../name` starts at `base`, which is such a key too.
 */
export function repositoryKey(address: string, base = ''): string {
  const hosted = address.startsWith('file:') ? undefined : hostAndPath(address)?.replace(/^[^/]*\//, '');
  const written = hosted ?? address.replace(/^file:\/\//, '').replaceAll('\\', '/');
  const path = /^\.\.?\//.test(written) ? cleanPath(joinPath(base, written)) : written;
  return path
    .replace(/\/*(?:\.git)?\/*$/, '')
    .replace(/^\/+/, '')
    .toLowerCase();
}

/** The transports that only move data. Any other is a program that the address names. */
export const SAFE_TRANSPORTS = ['https', 'http', 'ssh', 'git', 'file'];

/** Why git must not be given this address. */
export function addressFault(address: string): string | undefined {
  const transport = /^([\w+.-]+):(?::|\/\/)/.exec(address);
  if (transport && (transport[0].endsWith('::') || !SAFE_TRANSPORTS.includes(transport[1] ?? '')))
    return `names the transport \`${transport[1]}\`, and only ${SAFE_TRANSPORTS.join(', ')} are used`;
  if (/^(?:\w+:\/\/)?(?:[^/]*@)?\[?-/.test(address)) return 'begins with a hyphen, as an option does';
  return /[^ -~\u00a0-\uffff]/.test(address) ? 'holds a control character' : undefined;
}

/** For a message, without a password or a token. */
export function withoutCredentials(text: string): string {
  return text.replace(/(?<=https?:\/\/)[^\s'"]*@|(?<=:\/\/[^\s'"?]{0,500})\?[^\s'"]*/g, '');
}
