import { once } from '../../base/collections.js';
import { LIMITS } from '../../base/limits.js';
import { formatOf } from '../../formats/registry.js';
import { documentsOnlyIn, isMostlySameText, stemsOnlyIn, titleKey } from '../../log/identity.js';
import type { DecisionRecord } from '../../log/model.js';
import { readRecord } from '../../record/read.js';
import { textIn, textsIn, textsOf } from '../../repo/tree.js';
import type { Version } from '../read/versions.js';
import { type Baseline, TEMPLATE_SAMPLE } from './baseline.js';

/** The records that have left their logs, and live on in another folder or format, or under another name. With each, the new page that has its title or text. */
export function movedOut(now: Version, baselines: readonly Baseline[]): Map<DecisionRecord, string | undefined> {
  const { files } = now.logs.tree;
  const earlierTrees = baselines.map(({ logs }) => logs.tree);
  const arrived = once(() => documentsOnlyIn(now.logs.tree, earlierTrees).filter((path) => !now.logs.byPath.has(path)));
  const stems = once(() => stemsOnlyIn(now.logs.tree, earlierTrees));
  const pages = once(() =>
    Array.from(textsIn(now.tree, arrived()), ([path, text]) => ({
      path,
      text,
      title: titleKey({ title: readRecord(Buffer.from(text), formatOf(path)).title ?? '' }),
    })),
  );
  const byTitle = once(() => new Map(pages().map(({ title, path }) => [title, path])));
  const pageOf = (record: DecisionRecord, { tree, removed }: Baseline): string | undefined => {
    const titled = titleKey(record) ? byTitle().get(titleKey(record)) : undefined;
    if (titled || removed.length * arrived().length > LIMITS.textPairs) return titled;
    const text = once(() => textIn(tree, record.path));
    const neighbours = once(() => record.log.records.filter((other) => other !== record).slice(-TEMPLATE_SAMPLE));
    const template = once(() => [...textsOf(tree, neighbours()).values()]);
    return pages().find((page) => isMostlySameText(text(), page.text, template()))?.path;
  };
  const moved = new Map<DecisionRecord, string | undefined>();
  for (const baseline of baselines)
    for (const record of baseline.removed) {
      const isKnownByName = files.has(record.path) || stems().has(record.name.stem);
      const page = isKnownByName ? undefined : pageOf(record, baseline);
      if (isKnownByName || page) moved.set(record, page);
    }
  return moved;
}
