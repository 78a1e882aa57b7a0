import picomatch from 'picomatch';

/** A glob that names a folder ignores all that is in it, and one with no `/` matches at any depth. */
export function ignoreMatcher(globs: readonly string[]): (path: string) => boolean {
  const expand = (glob: string): string[] => {
    const pattern = glob.replace(/^\.?\/|\/$/g, '');
    const anchored = glob.replace(/\/$/, '').includes('/') ? pattern : `**/${pattern}`;
    return pattern ? [anchored, `${anchored}/**`] : [];
  };
  const options = { dot: true, noextglob: true };
  const ignored = picomatch(globs.filter((glob) => !glob.startsWith('!')).flatMap(expand), options);
  const exceptions = globs.filter((glob) => glob.startsWith('!')).flatMap((glob) => expand(glob.slice(1)));
  const kept = picomatch(exceptions, options);
  return (path) => ignored(path) && !kept(path);
}
