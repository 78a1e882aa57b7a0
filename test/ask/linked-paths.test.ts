import { expect, it } from 'vitest';
import { show } from '../../src/engine/ask/show.js';
import { runOn } from '../support/memory.js';
import { nygard, pathOf } from '../support/records.js';

const [PAGE, CODE] = ['[the readme](../../README.md)', '[the poller](../../src/poll.ts)'];

it.each([
  [{ context: `The shop is introduced in ${PAGE}.` }, []],
  [{ decision: `We poll. See ${PAGE}.` }, []],
  [{ decision: 'We poll. See `README.md` for background.' }, []],
  [{ decision: 'Every mailbox is listed in `README.md`.' }, ['README.md']],
  [{ decision: `We poll, as ${PAGE} explains.` }, []],
  [{ decision: `We poll (${PAGE}).` }, []],
  [{ decision: `We poll.\n\n## Links\n\n- ${PAGE}` }, []],
  [{ context: `See ${CODE} for an example.` }, []],
  [{ context: `Mail was once fetched by ${CODE}.` }, []],
  [{ context: 'The code is under [src](../../src).' }, []],
  [{ decision: `We delete ${CODE}.` }, []],
  [{ decision: `We push.\n\n## Alternatives\n\nKeep ${CODE}.` }, []],
  [{ decision: `All mail goes through ${CODE}.` }, ['src/poll.ts']],
  [{ decision: `We poll. See ${CODE}.` }, ['src/poll.ts']],
  [{ decision: 'All mail goes through [it][p].\n\n[p]: ../../src/poll.ts#L3' }, ['src/poll.ts']],
  [{ context: `The interval lives in ${CODE}.` }, ['src/poll.ts']],
  [{ status: `Accepted\n\nFiles: ${CODE}, ${PAGE}` }, ['src/poll.ts', 'README.md']],
  [{ decision: `Every mailbox must be listed in ${PAGE}.` }, ['README.md']],
])('%j governs %j', async (parts, paths) => {
  const files = { [pathOf(1)]: nygard(1, parts), 'README.md': '# Shop\n', 'src/poll.ts': '' };
  expect((await show(runOn(files), '1', 100)).governs.map(({ path }) => path)).toEqual(paths);
});
