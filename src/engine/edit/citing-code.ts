import { unique } from '../../base/collections.js';
import { listed, plural } from '../../base/prose.js';
import { action, remedy } from '../../base/remedy.js';
import { isRetired } from '../../languages/status.js';
import { idOf } from '../../log/ids.js';
import type { DecisionRecord, Place } from '../../log/model.js';
import { citingRepositories } from '../ask/citing-repositories.js';
import { runDriftRules } from '../check/run-rules.js';
import { citingPaths, outsidePaths, readOutside } from '../drift/outside-files.js';
import type { Editor } from './editor.js';

const MOST_PLACES = 12;

/**
 * Adds notes about the files that still cite a record which the edits retire, or already cite a
 * number which they assign.
 */
export async function noteCitingCode(editor: Editor): Promise<void> {
  const { run, before, notes } = editor;
  const logs = await editor.logs();
  const edited = editor.draft.changes().flatMap(({ from, to }) => {
    const record = logs.byPath.get(to ?? '');
    return record ? { record, was: before.logs.byPath.get(from ?? '') } : [];
  });
  const retired = edited
    .filter(({ record, was }) => was && isRetired(record.status) && !isRetired(was.status))
    .map(({ record }) => record);
  const numbered = edited
    .filter(({ record, was }) => record.number !== null && record.number !== was?.number)
    .map(({ record }) => record);
  if (!retired.length && !numbered.length) return;

  const stems = retired.map(({ name }) => name.stem);
  const files = readOutside(
    run,
    before.tree,
    before.logs,
    outsidePaths(run, before.logs, citingPaths(run, before, stems)),
  );
  const context = { settings: run.settings, files, losses: [] };
  const addNote = (places: readonly { at: Place }[], words: string, advice: string): void => {
    const lines = unique(places.map(({ at }) => `${at.path}:${at.line}`)).sort();
    const rest = lines.length > MOST_PLACES ? remedy` (${action('verify', '--drift')} lists more)` : '';
    if (lines.length)
      notes.add(
        remedy`${words} cited in ${plural(lines.length, 'place')}: ${listed(lines, MOST_PLACES)}${rest}${advice}`,
      );
  };
  const misleading = retired.length
    ? runDriftRules({ ...context, logs }).filter(({ rule }) => rule === 'retired-citation')
    : [];
  for (const record of retired)
    addNote(
      misleading.filter(({ subjects }) => subjects.includes(record.path)),
      `${idOf(record)} is still`,
      '',
    );
  for (const record of retired)
    for (const { log, files } of citingRepositories(run, logs, record)) {
      const places = files
        .filter(({ leftAlone }) => !leftAlone)
        .flatMap(({ path, lines }) => lines.map((line) => `${path}:${line}`));
      if (places.length)
        notes.add(
          `${idOf(record)} is still cited in ${plural(places.length, 'place')} of ${log}: ${listed(places, MOST_PLACES)}`,
        );
    }
  const early = numbered.length ? runDriftRules({ ...context, logs: before.logs }) : [];
  const earlyCitationsOf = ({ number, log }: DecisionRecord) =>
    early.filter(({ misses }) => misses?.number === number && misses.log.root === log.root);
  for (const record of numbered)
    addNote(
      earlyCitationsOf(record),
      `${idOf(record)} is already`,
      '; if another decision is meant there, correct the citation or renumber this record',
    );
}
