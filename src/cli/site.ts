import { join } from 'node:path';
import { UserError } from '../base/errors.js';
import { printable, toJson } from '../base/escape.js';
import { plural } from '../base/prose.js';
import { readPackageFile } from '../package-root.js';
import { SiteFolder } from '../repo/site-folder.js';
import { placeOnDisk } from '../repo/typed-paths.js';
import { ASSETS, PAGES } from '../site/addresses.js';
import { GENERATED } from '../site/generated.js';
import type { SiteOptions } from '../site/site.js';
import type { Handler } from './terminal.js';

export const siteCommand: Handler<SiteOptions & { out: string; drafts?: boolean }> = async (
  terminal,
  dirs,
  { out, format, ...options },
) => {
  if (!out) throw new UserError('--out names no folder');
  if (options.sourceUrl !== undefined && !/^https?:\/\/[^\s/]\S*$/.test(options.sourceUrl))
    throw new UserError(
      '--source-url is no web address',
      'give the part in front of a path, such as https://git.example.com/shop/src/main',
    );
  if (/[?#]/.test(options.sourceUrl ?? ''))
    throw new UserError(
      '--source-url has a query or a fragment',
      "leave it out: a file's path is added to the address",
    );
  const folder = new SiteFolder(placeOnDisk(terminal.cwd, out), out);
  const session = terminal.open({ dirs, isConfined: true });
  // CI gives the address of a repository with a token in it.
  const sourceUrl = options.sourceUrl?.replace(/(?<=^https?:\/\/)[^/]*@/, '');
  const records = await session.publish.site({ ...options, sourceUrl }, folder.write);
  for (const asset of Object.values(ASSETS))
    folder.write(asset, `/* ${GENERATED} */\n${readPackageFile(`dist/${asset}`)}`);
  folder.finish();

  for (const note of session.notes.all) terminal.say(note);
  const result = { index: join(out, PAGES.front), records };
  terminal.print(
    format === 'json'
      ? toJson(result)
      : `Wrote a site of ${plural(result.records, 'record')}: open ${printable(result.index)}\n`,
  );
  return 0;
};
