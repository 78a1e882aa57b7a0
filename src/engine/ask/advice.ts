import { unique } from '../../base/collections.js';
import type { DecisionRecord } from '../../log/model.js';
import type { Deprecated } from '../../report/answers.js';
import { proseOf } from '../read/texts.js';
import type { Version } from '../read/versions.js';
import type { Run } from '../run.js';
import { headlineOf } from './listing.js';
import { adviceIn } from './show.js';

export const ADVICE_CHARS = 300;

/** Reads these deprecated records. Returns a function that describes one, with its advice on what to do instead. */
export async function adviceReader(
  run: Run,
  version: Version,
  records: readonly DecisionRecord[],
): Promise<(tie: { record: DecisionRecord; reasons: string[] }) => Deprecated> {
  const read = await proseOf(run, version, unique(records));
  return ({ record, reasons }) => ({
    ...headlineOf(version.logs, record),
    reasons,
    ...adviceIn(record, read(record), ADVICE_CHARS),
  });
}
