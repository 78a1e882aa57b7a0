import { cleanPath, folderOf, foldersAbove, joinPath, linkedPath } from '../../base/paths.js';
import { linksByPage } from '../../formats/registry.js';
import type { LogSet } from '../../log/model.js';
import { onSite } from '../../log/sites.js';

const ANTORA_PAGE = /^((?:.*\/)?modules)\/([^/]+)\/(?:pages|partials)\//;
const ANTORA_IMAGE = /^(?:([\w-]+):)?(?:image\$)?([^:/][^:]*)$/;
const DOCUSAURUS_CONFIG = /(?:^|\/)docusaurus\.config\.\w+$/;
/** The folders whose files a site generator serves at the root of the site. */
const SERVED = ['', 'static', 'public'];

function inAntora(from: string, written: string): string[] {
  const [, modules, own] = ANTORA_PAGE.exec(from) ?? [];
  const [, module = own, name] = ANTORA_IMAGE.exec(written) ?? [];
  return modules && name ? ['images', 'assets/images'].map((folder) => `${modules}/${module}/${folder}/${name}`) : [];
}

/**
 * Returns a function that resolves an image's address to a file in the repository. It never guesses by file name alone.
 */
export function imageFinder(logs: LogSet): (from: string, written: string) => string | undefined {
  const { files } = logs.tree;
  const sitesBeside = [...files.keys()].filter((path) => DOCUSAURUS_CONFIG.test(path)).map(folderOf);
  const fromSiteTop = (from: string, written: string): string[] => {
    const served = [...foldersAbove(from), ''].flatMap((top) => SERVED.map((folder) => joinPath(top, folder)));
    const tops = linksByPage(from) || logs.sites().size ? served : [];
    return [...tops, ...sitesBeside.map((top) => joinPath(top, 'static'))].map((top) => `./${top}${written}`);
  };
  return (from, address) => {
    const written = address.replace(/^\{\}/, '');
    const onItsSite = written.startsWith('/') ? fromSiteTop(from, written) : [onSite(logs, from, written) ?? []].flat();
    return [...(linksByPage(from) ? inAntora(from, written) : []), linkedPath(from, written), ...onItsSite]
      .map(cleanPath)
      .flatMap((path) => [path, path.normalize('NFC'), path.normalize('NFD')])
      .find((path) => files.has(path));
  };
}
