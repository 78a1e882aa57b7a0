import { COMMANDS } from '../../src/cli/commands.js';
import { PAGES, readPage } from './pages.js';

export const PROGRAMS = ['adr-guard', 'bun', 'codex', 'git', 'node', 'npm', 'npx', 'pnpm', 'yarn'];
const POSIX_TOOLS = ['cat', 'chmod', 'cp', 'echo', 'export', 'find', 'grep', 'ls', 'printf', 'rm', 'sed', 'touch'];
const STARTS_A_COMMAND = new RegExp(`^(?:[A-Z_]+=\\S* )?(?:${[...PROGRAMS, ...POSIX_TOOLS].join('|')}) `);
const OURS = Object.values(COMMANDS).flatMap((group) => group.map(({ usage }) => usage.split(' ')[0]));
/** One of our commands without the program's name, unless it is a synopsis. */
const FOLLOWS_OUR_NAME = new RegExp(`^(?:${OURS.join('|')}) (?!.*(?:\\[|\\.{3}))`);
const FENCED = /^ *(`{3,})(\w*).*\n([\s\S]*?)^ *\1$/gm;
const SHELL_BLOCK = /^(?:sh|bash|zsh|shell)$/;

function commandsOf(text) {
  const fenced = [...text.matchAll(FENCED)].flatMap(([, , language, body]) => {
    const lines = body.split('\n').map((line) => line.trim());
    if (language === 'console') return lines.flatMap((line) => /^\$ (.*)/.exec(line)?.[1] ?? []);
    return SHELL_BLOCK.test(language) ? lines.filter(Boolean) : [];
  });
  const spans = Array.from(text.replace(FENCED, '').matchAll(/(`+)(.+?)\1/g), ([, , span]) => span);
  const whole = spans.map((span) => (FOLLOWS_OUR_NAME.test(span) ? `adr-guard ${span}` : span));
  return [...fenced, ...whole.filter((span) => STARTS_A_COMMAND.test(span))];
}

/** Every command that the manual gives a reader to type. The scripts of CI jobs name their own shell. */
export const DOCUMENTED = PAGES.flatMap((page) => {
  const text = readPage(page);
  return commandsOf(text).map((command) => ({ page, text, command }));
});

export const filledIn = (command) => command.replace(/<[a-zA-Z][\w ]*(?<! )>/g, 'blank');
