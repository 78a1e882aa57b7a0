import { nameOf } from '../base/paths.js';
import { isAsciiPath, spellingIn } from '../base/spellings.js';
import type { DecisionRecord, LogSet } from '../log/model.js';
import { pickRecord } from '../log/pick.js';
import type { Run } from './run.js';

/** The record that someone means by `6`, `ADR-6`, a file name or a path. Among several, one in `dir` is meant. */
export function recordMeant({ repo }: Run, logs: LogSet, typed: string, dir?: string): DecisionRecord {
  const names = isAsciiPath(typed) ? [] : logs.records.flatMap(({ path, name }) => [path, nameOf(path), name.stem]);
  return pickRecord(logs, spellingIn(names, typed) ?? typed, repo.pathOf(typed), dir && repo.pathOf(dir));
}
