import { beforeEach, type TestContext } from 'vitest';

/** What a test may need, and the systems that lack it. Windows means with Git for Windows. */
const LACKING = {
  'symbolic links': ['win32'],
  'file modes': ['win32'],
  signals: ['win32'],
  'named pipes': ['win32'],
  ulimit: ['win32'],
  '/dev/tty': ['win32'],
  "sh as the system's shell": ['win32'],
  'a script in the place of git': ['win32'],
  'names that Windows forbids': ['win32'],
  'names that differ only in case': ['win32', 'darwin'],
  'names kept byte for byte': ['win32', 'darwin'],
  '/proc': ['win32', 'darwin'],
  '/dev/full': ['win32', 'darwin'],
  'GNU tools': ['darwin'],
};
type Need = keyof typeof LACKING;

// Read once, since a test may pretend to be on another system.
const SYSTEM = process.platform;
let running: TestContext | undefined;

/** For the set-up file. */
export function watchTests(): void {
  beforeEach((context) => {
    running = context;
  });
}

/** Skips the running test on a system that lacks one of these, and says which. `SKIP_AS` names another system. */
export function needs(...wanted: Need[]): void {
  const lacked = wanted.find((need) => LACKING[need].includes(process.env.SKIP_AS ?? SYSTEM));
  if (lacked) running?.skip(`needs ${lacked}`);
}

/** Skips the running test under `npm run test:quick`, which does not build `dist/`. */
export function needsBuild(): void {
  if (process.env.NO_BUILD) running?.skip('needs the build');
}

const SHOWN_BY_A_COMMAND: [Need, RegExp][] = [
  ['symbolic links', /\bln -\w*s/],
  // A script runs on Windows without the bit, and a file can be made writable.
  ['file modes', /(?<!-)\b(?:chmod (?!\w*\+[wx] )|chown |umask )|(?:\btest|\[) (?:! )?-x /],
  ['signals', /\bkill -/],
  ['named pipes', /\bmkfifo /],
  ['ulimit', /\bulimit /],
  ['/dev/tty', /\/dev\/tty/],
  ['/proc', /\/proc\//],
  ['/dev/full', /\/dev\/full/],
  ['GNU tools', /\b(?:sed -i |stat -c|date -d|touch -d|grep -\w*P|timeout \d|mapfile |tac\b)/],
];

const FORBIDDEN_ON_WINDOWS = /[<>:"\\|?*\p{Cc}]|[^./][. ]+(?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$)/iu;

/** A sandbox calls these two, so a test names only what its commands and files do not show. */
export function needsToRun(command: string): void {
  needs(...SHOWN_BY_A_COMMAND.filter(([, pattern]) => pattern.test(command)).map(([need]) => need));
}

export function needsToWrite(path: string, spellings: Map<string, string>): void {
  if (FORBIDDEN_ON_WINDOWS.test(path)) needs('names that Windows forbids');
  if (path !== path.normalize('NFC')) needs('names kept byte for byte');
  for (const { index } of path.matchAll(/\/|$/g)) {
    const start = path.slice(0, index);
    if ((spellings.get(start.toLowerCase()) ?? start) !== start) needs('names that differ only in case');
    spellings.set(start.toLowerCase(), start);
  }
}
