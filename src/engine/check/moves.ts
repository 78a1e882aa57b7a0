import { once } from '../../base/collections.js';
import { formatOf } from '../../formats/registry.js';
import { documentsOnlyIn, isMostlySameText, stemsOnlyIn, titleKey } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import { readRecord } from '../../record/read.js';
import { textIn, textsIn, textsOf } from '../../repo/tree.js';
import type { Version } from '../read/versions.js';
import { type Baseline, TEMPLATE_SAMPLE } from './baseline.js';

/** Comparing texts is the last resort, and costs a read per file. */
const MOST_COMPARED = 40;

/** The records that have left their logs, and live on in another folder or format, or under another name. */
export function movedOut(now: Version, baselines: readonly Baseline[]): Set<DecisionRecord> {
  const { files } = now.logs.tree;
  const earlierTrees = baselines.map(({ logs }) => logs.tree);
  const arrived = once(() => documentsOnlyIn(now.logs.tree, earlierTrees).filter((path) => !now.logs.byPath.has(path)));
  const stems = once(() => stemsOnlyIn(now.logs.tree, earlierTrees));
  const pages = once(() =>
    Array.from(textsIn(now.tree, arrived().slice(0, MOST_COMPARED)), ([path, text]) => ({
      text,
      title: titleKey({ title: readRecord(Buffer.from(text), formatOf(path)).title ?? '' }),
    })),
  );
  const livesOn = (record: DecisionRecord, { tree }: Baseline): boolean => {
    const text = once(() => textIn(tree, record.path));
    const neighbours = once(() => record.log.records.filter((other) => other !== record).slice(-TEMPLATE_SAMPLE));
    const template = once(() => [...textsOf(tree, neighbours()).values()]);
    return pages().some(
      (page) =>
        (page.title !== '' && page.title === titleKey(record)) || isMostlySameText(text(), page.text, template()),
    );
  };
  return new Set(
    baselines.flatMap((baseline) =>
      baseline.removed.filter(
        (record, order) =>
          files.has(record.path) ||
          stems().has(record.name.stem) ||
          (order < MOST_COMPARED && livesOn(record, baseline)),
      ),
    ),
  );
}
