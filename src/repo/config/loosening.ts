import { unique } from '../../base/collections.js';
import { shorten } from '../../base/prose.js';
import { policyAt } from '../../rules/policy.js';
import { RULE_NAMES, severityOf } from '../../rules/registry.js';
import type { Settings } from './settings.js';

const STRICTNESS = { off: 0, warning: 1, error: 2 };

const lacking = (items: readonly string[], others: readonly string[]): string[] =>
  items.filter((item) => !others.includes(item));

const listed = (words: string, items: readonly string[]): string | false =>
  items.length > 0 && `${words} ${shorten(items.join(', '), 200)}`;

const loosenedNumber = (key: string, from: number, to: number, looser: 1 | -1): string | false =>
  Math.sign(to - from) === looser && `\`${key}\` goes from ${from} to ${to}`;

function policyLoosenings(before: Settings, now: Settings): string[] {
  const { allowedStatuses: allowed, fileNamePattern: pattern } = before;
  return [
    ...RULE_NAMES.map((name) => {
      const [from, to] = [severityOf(name, before), severityOf(name, now)];
      return STRICTNESS[to] < STRICTNESS[from] && `\`${name}\` goes from ${from} to ${to}`;
    }),
    ...(['requiredFields', 'requiredSections', 'requireDecisionFor'] as const).map((key) =>
      listed(`\`${key}\` loses`, lacking(before[key], now[key])),
    ),
    allowed.length > 0 &&
      (now.allowedStatuses.length
        ? listed('`allowedStatuses` gains', lacking(now.allowedStatuses, allowed))
        : '`allowedStatuses` is gone'),
    pattern && pattern !== now.fileNamePattern && `\`fileNamePattern\` ${now.fileNamePattern ? 'changes' : 'is gone'}`,
    before.isoDates && !now.isoDates && '`isoDates` is gone',
    loosenedNumber('stuckProposalDays', before.stuckProposalDays, now.stuckProposalDays, 1),
  ].filter((change) => typeof change === 'string');
}

/** Describes each way in which the settings `now` are less strict than `before`, judging by their values alone. */
export function loosenings(before: Settings, now: Settings): string[] {
  const [was, is] = [before.preCreate, now.preCreate];
  const commands = ({ hooks }: Settings): string[] =>
    hooks.enabled ? [...hooks.before, ...hooks.after].flatMap(({ run, on }) => (on.length ? run : [])) : [];
  const everywhere = policyLoosenings(before, now);
  const folders = unique([...before.overrides, ...now.overrides].flatMap(({ dirs }) => dirs));
  return [
    ...everywhere,
    ...folders.flatMap((dir) =>
      lacking(policyLoosenings(policyAt(before, dir), policyAt(now, dir)), everywhere).map(
        (change) => `in ${dir || '.'}, ${change}`,
      ),
    ),
    listed('`externalLogs` loses', lacking(Object.keys(before.externalLogs), Object.keys(now.externalLogs))),
    listed(
      '`externalLogs` no longer enforces',
      Object.keys(now.externalLogs).filter(
        (name) => before.externalLogs[name]?.enforce && !now.externalLogs[name]?.enforce,
      ),
    ),
    listed('`ignore` gains', lacking(now.ignore, before.ignore)),
    listed(
      '`statuses` gives a new meaning to',
      Object.keys({ ...before.statuses, ...now.statuses }).filter(
        (word) => before.statuses[word] !== now.statuses[word],
      ),
    ),
    loosenedNumber('preCreate.minLength', was.minLength, is.minLength, -1),
    loosenedNumber('preCreate.maxLength', was.maxLength, is.maxLength, 1),
    loosenedNumber('preCreate.similarityThreshold', was.similarityThreshold, is.similarityThreshold, 1),
    listed('`preCreate.categories` gains', lacking(is.categories ?? [], was.categories ?? is.categories ?? [])),
    was.categories && !is.categories && '`preCreate.categories` is gone',
    listed('`hooks` no longer runs', lacking(commands(before), commands(now))),
  ].filter((change) => typeof change === 'string');
}
