// Parses and checks the addresses of git remotes.

import { cleanPath, joinPath } from './paths.js';

const USER = '(?:[^/?#]*@)?';
const HOST = String.raw`([\w.-]{2,})`;
/** The path may not contain `@` or `:`, since such a "path" may be the rest of a password that contains a slash. */
const PATH = String.raw`/?([^\s?#;@:]+?)(?:\.git)?/*(?:[?#;].*)?$`;
const REMOTE_HELPER = String.raw`^(?:[\w+-]+::)?`;
const AS_URL = new RegExp(String.raw`${REMOTE_HELPER}[\w+-]+://${USER}${HOST}(?::\d*)?/${PATH}`);
const AS_SCP_ADDRESS = new RegExp(`${REMOTE_HELPER}${USER}${HOST}:(?!//)${PATH}`);

/**
 * Reduces a remote's address to `host/owner/name`, since any other part may contain a token. Undefined for the path of
 * a local folder.
 */
export function hostAndPath(address: string): string | undefined {
  return (AS_URL.exec(address) ?? AS_SCP_ADDRESS.exec(address))?.slice(1).join('/');
}

const FILE_SCHEME = /^file:\/\//;
/** Trailing slashes and an optional `.git` at the end of an address. */
const GIT_SUFFIX = /\/*(?:\.git)?\/*$/;

/**
 * Returns a lower-case key that is the same for all addresses of one repository: `owner/name`, or a folder's path. The
 * host is left out, since ssh and https may name it differently. A relative address such as `../name` is resolved
 * against `base`, which is such a key too.
 */
export function repositoryKey(address: string, base = ''): string {
  const hosted = address.startsWith('file:') ? undefined : hostAndPath(address)?.replace(/^[^/]*\//, '');
  const written = hosted ?? address.replace(FILE_SCHEME, '').replaceAll('\\', '/');
  const path = /^\.\.?\//.test(written) ? cleanPath(joinPath(base, written)) : written;
  return path.replace(GIT_SUFFIX, '').replace(/^\/+/, '').toLowerCase();
}

/** The git transports that only transfer data. With any other, git would run a program that the address names. */
export const SAFE_TRANSPORTS = ['https', 'http', 'ssh', 'git', 'file'];

/** Returns the reason why this address is unsafe to pass to git, or undefined if it is safe. */
export function addressFault(address: string): string | undefined {
  const transport = /^([\w+.-]+):(?::|\/\/)/.exec(address);
  if (transport && (transport[0].endsWith('::') || !SAFE_TRANSPORTS.includes(transport[1] ?? '')))
    return `names the transport \`${transport[1]}\`, but only ${SAFE_TRANSPORTS.join(', ')} are allowed`;
  if (/^(?:\w+:\/\/)?(?:[^/]*@)?\[?-/.test(address)) return 'begins with a hyphen, so git would read it as an option';
  return /[^ -~\u00a0-\uffff]/.test(address) ? 'contains a control character' : undefined;
}

/** The `user:password@` of an HTTP URL, or the query string of any URL. */
const URL_CREDENTIALS = /(?<=https?:\/\/)[^\s'"]*@|(?<=:\/\/[^\s'"?]{0,500})\?[^\s'"]*/g;

/** Removes the user, password and query string from each URL in the text, so that a message cannot leak a token. */
export function withoutCredentials(text: string): string {
  return text.replace(URL_CREDENTIALS, '');
}
