import { globMatcher } from '../base/globs.js';
import { wordsOf } from '../base/words.js';
import { WORDS } from '../languages/registry.js';
import type { Status } from '../languages/status.js';
import { statusPhraseAt } from '../languages/status-phrases.js';
import { configuredStatus } from '../log/catalogue.js';
import type { Override, RuleSettings } from './settings.js';

// Which policy holds where, and what it allows.

export function covers({ dirs }: Override, path: string): boolean {
  return dirs.some((dir) => dir === '' || globMatcher(dir)(path));
}

/** A setting takes the place of the earlier one. `rules` are merged by name. */
function overridden<Settings extends RuleSettings>(settings: Settings, { dirs: _, ...own }: Override): Settings {
  return { ...settings, ...own, rules: { ...settings.rules, ...own.rules } };
}

/** The settings for this file. Of several overrides that cover it, the later one wins. */
export function policyAt<Settings extends RuleSettings>(settings: Settings, path: string): Settings {
  return settings.overrides.reduce((found, one) => (covers(one, path) ? overridden(found, one) : found), settings);
}

/** The settings as they stand, and under each override. */
export function policiesOf<Settings extends RuleSettings>(settings: Settings): Settings[] {
  return [settings, ...settings.overrides.map((one) => overridden(settings, one))];
}

/** A status as it is compared. "Superseded by ADR-NNNN" allows any successor, and adr-tools spells that with a c. */
function statusKey(text: string): string {
  const { namedSuccessor, supersededWord } = WORDS.statusText;
  const words = wordsOf(text.normalize('NFC')).join(' ');
  return words.replace(namedSuccessor, '').replace(supersededWord, 'superseded');
}

/** True if the status opens with one of the allowed words or symbols. A remark, a day or a successor may follow. */
export function isAllowedStatus(allowed: readonly string[], text: string): boolean {
  const written = statusKey(text);
  return allowed.some((one) => {
    const key = statusKey(one);
    // A script without spaces has no end of a word to look for.
    const end = /\p{Lo}$/u.test(key) ? '' : ' ';
    return key ? `${written} `.startsWith(key + end) : text.startsWith(one.trim());
  });
}

/** The first allowed word that means this status. Undefined if there is none, or if every status is allowed. */
export function allowedStatusFor({ allowedStatuses, statuses }: RuleSettings, status: Status): string | undefined {
  const meaningOf = (word: string): Status | undefined =>
    configuredStatus(word, statuses) ?? statusPhraseAt(wordsOf(word))?.kind;
  const words = allowedStatuses.map((word) => word.replace(WORDS.statusText.namedSuccessor, '').trim());
  const meant = words.filter((word) => meaningOf(word) === status);
  return meant.find((word) => word.toLowerCase() === status) ?? meant[0];
}
