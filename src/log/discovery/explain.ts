import { plural } from '../../base/prose.js';
import { findIndexes } from '../indexes.js';
import type { Catalogue, DecisionRecord } from '../model.js';

export interface Explanation {
  kind: 'record' | 'index' | 'other';
  reason: string;
}

function whyRecord({ name, log }: DecisionRecord): string {
  const mark = name.kind === 'bare' ? 'its text reads like a record' : `its name is ${name.kind}`;
  return `it is in ${log.isSure ? 'the log' : 'what may be a log,'} ${log.root || '.'}/, and ${mark}`;
}

function classify(catalogue: Catalogue, path: string): Explanation {
  const record = catalogue.byPath.get(path);
  if (record) return { kind: 'record', reason: whyRecord(record) };
  const index = findIndexes(catalogue).find(({ page }) => page.path === path);
  if (index) {
    const listed = plural(new Set(index.entries.map((entry) => entry.record)).size, 'record');
    return {
      kind: 'index',
      reason: `it lists ${listed} of ${index.page.root || '.'}/${index.marked ? ', between index markers' : ''}`,
    };
  }
  const reason = catalogue.whyLeftOut(path);
  if (reason) return { kind: 'other', reason };
  if (!catalogue.read.has(path)) return { kind: 'other', reason: 'its content is not available in this clone' };
  return { kind: 'other', reason: 'it is the front page of its folder, and lists too few records to be an index' };
}

/** Explains how discovery classified a file of the tree, and why. */
export function explainFile(catalogue: Catalogue, path: string): Explanation {
  const { kind, reason } = classify(catalogue, path);
  const fault = catalogue.read.get(path)?.facts.unreadable?.text;
  return { kind, reason: fault ? `${reason}; it cannot be read: ${fault}` : reason };
}
