import type { Passage } from '../formats/document.js';
import type { NormalizedSource } from '../formats/source.js';
import { EITHER_WAY_LABEL } from './en/claims/labels.js';
import { collectClaims, type PassageClaims, preparePassage, readEnglish } from './en/claims/passage.js';
import type { Verbs } from './en/claims/verbs.js';
import { readForeign } from './foreign/claims.js';
import type { Languages } from './foreign/languages.js';
import { mayContainForeignVerb } from './foreign/quick-tests.js';
import { withReservations } from './foreign/reservations.js';

/**
 * Reads one passage's claims of one relation (supersede or amend), in any language. `isStatus` is true if the passage
 * is part of the record's status.
 */
export function readPassageClaims(
  passage: Passage,
  { source, languages }: { source: NormalizedSource; languages: Languages },
  isStatus: boolean,
  verbs: Verbs,
): PassageClaims | undefined {
  const hasForeignVerb = languages.mayContainAnyVerb() && mayContainForeignVerb(passage.whole.visible);
  const open = preparePassage(passage, source, isStatus, verbs, hasForeignVerb);
  if (!open) return undefined;
  const foreign = readForeign(open, verbs.relation, languages, hasForeignVerb);
  const english = foreign?.takesEnglishVerbs ? [] : readEnglish(open, verbs);
  const found = collectClaims(withReservations(open, languages), source, [...english, ...(foreign?.verbs ?? [])]);
  if (passage.label !== undefined && (languages.hasEitherWayLabel || EITHER_WAY_LABEL.test(passage.label)))
    for (const claim of found.claims) if (claim.newer === 'self') claim.eitherWay = true;
  return found;
}
