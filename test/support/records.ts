import { formatOf } from '../../src/formats/registry.js';

const TOPICS = [
  'Keep a decision log',
  'Poll for new mail',
  'Host the shop on bare metal',
  'Write tooling in Go',
  'Compress thumbnails as AVIF',
  'Rotate signing certificates yearly',
  'Shard the ledger by region',
  'Publish a changelog per release',
  'Throttle anonymous searches',
];

export const padded = (number) => String(number).padStart(4, '0');

export const nameOf = (number, title = TOPICS[number - 1]) =>
  `${padded(number)}-${title.toLowerCase().replaceAll(' ', '-')}.md`;

export const pathOf = (number, title = undefined) => `docs/adr/${nameOf(number, title)}`;

export const linkTo = (number) => `[ADR-${padded(number)}](${nameOf(number)})`;

/** A Nygard record. Its status is on line 5 and its context on line 9. */
export function nygard(
  number,
  { title = TOPICS[number - 1], status = 'Accepted', context = 'Something had to give.', decision = 'We do it.' } = {},
) {
  return [
    `# ${number}. ${title}`,
    '## Status',
    status,
    '## Context',
    context,
    '## Decision',
    decision,
    '## Consequences',
    'Life goes on.\n',
  ].join('\n\n');
}

export const CLAIMS_2 = { context: 'This ADR supersedes ADR-0002.' };
export const RETIRED_BY_6 = { status: `Superseded by ${linkTo(6)}` };

/** Records 1 to `count`, by path. */
export function cleanLog(count = 5) {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [pathOf(index + 1), nygard(index + 1)]));
}

export const MARKDOWN = formatOf('record.md');

export const upTo = (count, step = 1) => Array.from({ length: count }, (_, index) => index * step + 1);

export const without = (files, ...paths) =>
  Object.fromEntries(Object.entries(files).filter(([path]) => !paths.includes(path)));

const NO_SLEEP = JSON.stringify({ forbid_pattern: [{ pattern: 'sleep\\(', path_glob: 'src/**' }] });

/** Record 2 is superseded by 6, and record 4 forbids `sleep(` under `src`. */
export const LOG_ABOUT_CODE = {
  ...cleanLog(),
  [pathOf(2)]: nygard(2, RETIRED_BY_6),
  [pathOf(4)]: `${nygard(4)}\n## Enforcement\n\n\`\`\`json\n${NO_SLEEP}\n\`\`\`\n`,
  [pathOf(6)]: nygard(6, CLAIMS_2),
};
