// `for` in a large repository with a long history, one commit in ten of which names a record.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { stagedLog, words } from './log.mjs';
import { measure } from './measure.mjs';

const RECORDS = 200;
const FILES_PER_COMMIT = 10;

const fileAt = (order) => `src/area${order % 40}/part${order % 600}/file${order}.js`;
const data = (text) => `data ${text.length}\n${text}\n`;

function importOf(files, commits, parent) {
  const write = (order) => `M 100644 inline ${fileAt(order % files)}\n${data(`// ${words(200)}\n`)}`;
  const commit = (order, count, from = '') => {
    const message = order % 10 ? words(40) : `${words(40)}, as in ADR-${1 + ((order / 10) % RECORDS)}`;
    const changes = Array.from({ length: count }, (_, place) => write(order * 7919 + place * 601));
    return `commit refs/heads/main\ncommitter Bench <bench@example.invalid> ${1e9 + order} +0000\n${data(message)}${from}${changes.join('')}`;
  };
  const first = commit(0, 0, `from ${parent}\n`) + Array.from({ length: files }, (_, order) => write(order)).join('');
  return (
    first + Array.from({ length: Math.max(0, commits - 2) }, (_, order) => commit(order + 1, FILES_PER_COMMIT)).join('')
  );
}

export function measureHistory(commits) {
  const { cwd, git, stage, commit } = stagedLog('history', RECORDS);
  commit();
  git('fast-import --quiet', importOf(Math.ceil(commits * 1.5), commits, git('rev-parse HEAD')));
  git('reset -q --hard');
  const args = ['for', fileAt(7)];
  const forget = () => rmSync(join(cwd, '.git/adr-guard'), { recursive: true, force: true });
  const commitOne = () => {
    stage(fileAt(8), '// More.\n');
    git('commit -qm more');
  };
  const first = measure(cwd, args, { runs: 3, prepare: forget });
  // Until git writes its index again, it reads each file that was checked out in the same second.
  commitOne();
  return {
    'first for': first,
    for: measure(cwd, args, { runs: 9 }),
    'for after a commit': measure(cwd, args, { runs: 9, prepare: commitOne }),
    'brief of a folder': measure(cwd, ['brief', 'src/area7']),
  };
}
