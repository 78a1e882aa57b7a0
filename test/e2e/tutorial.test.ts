import { expect, it } from 'vitest';
import { blocksOf } from '../support/pages.js';
import { Sandbox } from '../support/sandbox.js';

it('prints what the tutorial shows, for a reader who follows it', () => {
  const box = new Sandbox();
  const failed = [];
  for (const { lead, language, body } of blocksOf('docs/tutorial.md')) {
    if (language !== 'console') box.write({ [/`([^`]+)`:\n$/.exec(lead)[1]]: body });
    for (const [, command, shown] of body.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
      const { stdout, status } = box.run(`${command} 2>&1`);
      expect(stdout, command).toBe(shown);
      if (status) failed.push(command);
    }
  }
  expect(failed).toEqual(['git commit --quiet -m "Use a queue"']);
  expect(box.ok('git status --short && git log --format=%s')).toBe(
    'Use a queue\nAccept retries\nPropose retries\nStart the shop\n',
  );
});
