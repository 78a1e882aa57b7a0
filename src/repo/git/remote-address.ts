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
