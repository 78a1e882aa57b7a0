import { applySplices } from '../../base/spans.js';
import { tablesUnder } from '../../formats/front-matter/read.js';
import { addTable } from '../../formats/front-matter/write.js';
import { formatOf } from '../../formats/registry.js';
import { parseDocument } from '../../record/document.js';
import type { RecordEdit } from '../file-change.js';
import type { HouseStyle } from '../style/house-style.js';
import { isKeptByAdrs } from '../style/statuses.js';
import type { RelationSide } from './side.js';

/**
 * Adds the relation under `links` in the front matter, since the `adrs` tool reads relations only from there. Partial
 * relations are skipped, because that tool does not support them.
 */
export function linkForAdrs(style: HouseStyle, { record, other, direction, partial }: RelationSide): RecordEdit[] {
  if (partial || other.number === null || record.log !== other.log || !isKeptByAdrs(style, record)) return [];
  const link = { target: `${other.number}`, kind: direction.replace(' ', '') };
  const change = (text: string): string => {
    const { frontMatter } = parseDocument(text, formatOf(record.path));
    const isLinked = tablesUnder('links', text, frontMatter).some(
      (one) => one.get('target')?.value === link.target && one.get('kind')?.value.replace(/\W/g, '') === link.kind,
    );
    return isLinked ? text : applySplices(text, addTable(text, 'links', link));
  };
  return [{ record, change }];
}
