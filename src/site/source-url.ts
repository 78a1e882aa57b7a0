import { encodePath } from '../base/paths.js';

const FORGES: [host: RegExp, files: string][] = [
  [/^github\b/, 'blob/HEAD'],
  [/^gitlab\b/, '-/blob/HEAD'],
  [/^bitbucket\.org\//, 'src/HEAD'],
];

/** Where a known forge shows the files of the default branch. `home` is `host/owner/name`. */
export function sourceUrlOf(home: string): string | undefined {
  // A host with no dot is a name from someone's SSH config.
  const files = /^[\w-]+\.[\w.-]*[a-z]{2}\//.test(home) && FORGES.find(([host]) => host.test(home))?.[1];
  return files ? `https://${home}/${files}` : undefined;
}

export function sourceLink(sourceUrl: string | undefined, path: string, fragment = ''): string | undefined {
  return sourceUrl && `${sourceUrl.replace(/\/$/, '')}/${encodePath(path)}${fragment}`;
}
