// The licence notices of what a bundle holds.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

// An input may start with a plugin's namespace, and on Windows with a drive.
const PACKAGE_FOLDER = /(?:\b[a-z]:)?[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/i;
// A package that was itself bundled names what it took in, in a comment above each module.
const TAKEN_IN = /^\/\/(?:#region)? \S*node_modules\/((?:@[^/]+\/)?[^/\s]+)\//gm;

/** For a package that comes with no licence file, `licences/` has the one from its source. */
function keptLicence(name) {
  const file = `licences/${name.replace('@', '').replace('/', '-')}.txt`;
  const url = new URL(file, import.meta.url);
  if (!existsSync(url))
    throw new Error(`${name} is bundled without a licence file. Put its notice in scripts/${file}.`);
  return readFileSync(url, 'utf8').trim();
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const [files, read] = [readdirSync(folder), (file) => readFileSync(join(folder, file), 'utf8').trim()];
  const [licences, notices] = [/^licen[sc]e/i, /^(?:third.party.)?notice/i].map((kind) =>
    files.filter((file) => kind.test(file)),
  );
  const texts = [...(licences.length ? licences.map(read) : [keptLicence(name)]), ...notices.map(read)];
  return `${name} ${version} (${license})\n\n${texts.join('\n\n')}\n`;
}

/** The notices for these inputs, as esbuild names them. It throws if a package has none. */
export function licences(inputs) {
  const [folders, takenIn] = [new Set(), new Set()];
  for (const input of inputs.map((path) => path.replaceAll('\\', '/'))) {
    const found = PACKAGE_FOLDER.exec(input);
    if (!found) continue;
    folders.add(resolve(found[0]));
    for (const [, name] of readFileSync(input.slice(found.index), 'utf8').matchAll(TAKEN_IN)) takenIn.add(name);
  }
  const inner = [...takenIn].map((name) => `${name} (inside another package)\n\n${keptLicence(name)}\n`);
  return [...[...folders].map(noticeOf), ...inner].sort().join(`\n${'-'.repeat(80)}\n\n`);
}
