// A repository beside many external logs, which are fetched from local folders.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { path, stagedLog, words } from './log.mjs';
import { BIN, measure, time } from './measure.mjs';

const RECORDS = 100;
const RUNS = { runs: 15 };

function codeRepository(name, config) {
  const repository = stagedLog(name, RECORDS);
  writeFileSync(join(repository.cwd, 'adr-guard.config.json'), JSON.stringify(config));
  repository.git('add -A');
  repository.commit();
  return repository;
}

/** The commit hook on a new file with this text. */
function commitOf({ cwd, git, stage }, file, text) {
  stage(file, text);
  const figures = measure(cwd, ['pre-commit'], RUNS);
  git('reset -q --hard');
  return figures;
}

export function measureExternal(count) {
  const externalLogs = {};
  for (let order = 1; order <= count; order++) {
    const { cwd, commit } = stagedLog(`team${order}`, RECORDS);
    commit();
    externalLogs[`team${order}`] = { url: pathToFileURL(cwd).href };
  }
  const [alone, joined] = [codeRepository('alone', {}), codeRepository('joined', { externalLogs })];
  const fetching = Math.round(time(joined.cwd, [BIN, 'fetch']));
  // Alone, the repository cites its own record of that number.
  const both = (name, file, text) => [
    [`${name}, alone`, commitOf(alone, file, text.replace('team1:', ''))],
    [name, commitOf(joined, file, text)],
  ];
  return Object.fromEntries([
    ['first fetch', { ms: fetching }],
    ['fetch with nothing new', measure(joined.cwd, ['fetch'], { runs: 1 })],
    ...both('commit that cites nothing', 'a.js', '// Nothing.\n'),
    ...both('commit that edits a record', path(2), '\nMore.\n'),
    ...both('commit that cites a record in force', 'a.js', '// See team1:ADR-00002.\n'),
    ...both('commit that cites a retired record', 'a.js', '// See team1:ADR-00009.\n'),
    ['search', measure(joined.cwd, ['search', ...words(3).split(' ')], RUNS)],
    ['show of a record of our own', measure(joined.cwd, ['show', '2'])],
  ]);
}
