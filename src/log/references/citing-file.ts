import type { WrittenReference } from '../../record/references/reference.js';
import type { ScannedFile } from '../../record/references/scan.js';
import type { Catalogue } from '../model.js';
import type { LeftAlone } from './left-alone.js';
import type { Resolution } from './resolution.js';
import { resolveReference } from './resolve.js';

/** A file that was scanned for references, with its path and waivers. */
export interface CitingFile extends ScannedFile {
  path: string;
  leftAlone: LeftAlone | undefined;
  isWaived(rule: string, line: number): boolean;
}

export interface Resolved extends Resolution {
  file: CitingFile;
  reference: WrittenReference;
}

export function resolvedIn(catalogue: Catalogue, file: CitingFile): Resolved[] {
  return file.references.map((reference) => ({
    ...resolveReference(catalogue, file.path, reference),
    file,
    reference,
  }));
}
