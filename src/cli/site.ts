import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import { printable, toJson } from '../base/escape.js';
import { plural } from '../base/prose.js';
import { readPackageFile } from '../package-root.js';
import { SiteFolder } from '../repo/site-folder.js';
import { placeOnDisk } from '../repo/typed-paths.js';
import { PAGES } from '../site/addresses.js';
import type { SiteOptions } from '../site/site.js';
import type { Handler } from './terminal.js';

const HTTP_URL = /^https?:\/\/[^\s/]\S*$/;
const URL_CREDENTIALS = /(?<=^https?:\/\/)[^/]*@/;

export const siteCommand: Handler<SiteOptions & { out: string; drafts?: boolean }> = async (
  terminal,
  dirs,
  { out, format, ...options },
) => {
  if (!out) throw new UserError('--out needs the name of a folder');
  if (options.sourceUrl !== undefined && !HTTP_URL.test(options.sourceUrl))
    throw new UserError(
      '--source-url is not an http or https address',
      "give the address that comes before a file's path, such as https://git.example.com/shop/src/main",
    );
  if (/[?#]/.test(options.sourceUrl ?? ''))
    throw new UserError(
      '--source-url has a query or a fragment',
      "leave it out: a file's path is added to the address",
    );
  const folder = new SiteFolder(placeOnDisk(terminal.cwd, out), out);
  const session = terminal.open({ dirs, isConfined: true });
  // Remove credentials from the URL, because CI systems often put an access token in a repository's URL.
  const sourceUrl = options.sourceUrl?.replace(URL_CREDENTIALS, '');
  const assets = { style: readPackageFile('dist/assets/style.css'), script: readPackageFile('dist/assets/site.js') };
  const sites = await session.publish.site({ ...options, sourceUrl, assets }, folder.write);
  folder.finish();

  for (const note of session.notes.all) terminal.say(note);
  const results = sites.map((site) => ({ index: join(out, site.folder, PAGES.front), records: site.records }));
  const lines = results.map(
    ({ index, records }) => `Wrote a site of ${plural(records, 'record')}: open ${printable(index)}\n`,
  );
  terminal.print(
    format === 'json' ? toJson({ ...results[0], ...(results.length > 1 && { sites: results }) }) : lines.join(''),
  );
  return 0;
};
