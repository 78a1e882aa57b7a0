import { globMatcher } from '../base/globs.js';
import { wordsOf } from '../base/words.js';
import { WORDS } from '../languages/registry.js';
import type { Status } from '../languages/status.js';
import { statusPhraseAt } from '../languages/status-phrases.js';
import { configuredStatus } from '../log/catalogue.js';
import type { Override, RuleSettings } from './settings.js';

// Works out the settings that apply to a path, and which statuses they allow.

export function overrideCovers({ dirs }: Override, path: string): boolean {
  return dirs.some((dir) => dir === '' || globMatcher(dir)(path));
}

/**
 * Applies an override. Each of its settings replaces the earlier value, except `rules`, which is merged by rule name.
 */
function overridden<Settings extends RuleSettings>(settings: Settings, { dirs: _, ...own }: Override): Settings {
  return { ...settings, ...own, rules: { ...settings.rules, ...own.rules } };
}

/** Returns the settings for this path. If several overrides cover it, the later one wins. */
export function policyAt<Settings extends RuleSettings>(settings: Settings, path: string): Settings {
  return settings.overrides.reduce(
    (found, one) => (overrideCovers(one, path) ? overridden(found, one) : found),
    settings,
  );
}

/** Returns the top-level settings, followed by the result of applying each override on its own. */
export function policiesOf<Settings extends RuleSettings>(settings: Settings): Settings[] {
  return [settings, ...settings.overrides.map((one) => overridden(settings, one))];
}

/**
 * Normalises a status for comparison. Drops the successor from "Superseded by ADR-NNNN", so that any successor matches,
 * and corrects the adr-tools spelling "superceded".
 */
function statusKey(text: string): string {
  const { namedSuccessor, supersededWord } = WORDS.statusText;
  const words = wordsOf(text.normalize('NFC')).join(' ');
  return words.replace(namedSuccessor, '').replace(supersededWord, 'superseded');
}

/** True if the status starts with one of the allowed words or symbols. A remark, a date or a successor may follow. */
export function isAllowedStatus(allowed: readonly string[], text: string): boolean {
  const written = statusKey(text);
  return allowed.some((one) => {
    const key = statusKey(one);
    // Chinese and Japanese have no spaces between words, so do not require one after the status.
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
