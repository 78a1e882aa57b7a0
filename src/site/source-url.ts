import { encodePath } from '../base/paths.js';

const FORGES: [host: RegExp, files: string][] = [
  [/^github\b/, 'blob/HEAD'],
  [/^gitlab\b/, '-/blob/HEAD'],
  [/^bitbucket\.org\//, 'src/HEAD'],
];

/** Returns the base URL of the default branch's files on GitHub, GitLab or Bitbucket. `home` is `host/owner/name`. */
export function sourceUrlOf(home: string): string | undefined {
  // A host name without a dot is an alias from someone's SSH config, and does not work in a web address.
  const files = /^[\w-]+\.[\w.-]*[a-z]{2}\//.test(home) && FORGES.find(([host]) => host.test(home))?.[1];
  return files ? `https://${home}/${files}` : undefined;
}

export function sourceLink(sourceUrl: string | undefined, path: string, fragment = ''): string | undefined {
  return sourceUrl && `${sourceUrl.replace(/\/$/, '')}/${encodePath(path)}${fragment}`;
}
