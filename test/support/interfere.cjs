// Preloaded into the CLI. Just before its nth change to the work tree's files, it runs a shell command.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');

const { INTERFERE_AT, INTERFERE_WITH, INTERFERE_IN = 'renameSync linkSync unlinkSync' } = process.env;
delete process.env.NODE_OPTIONS;
let calls = 0;
for (const name of INTERFERE_IN.split(' ')) {
  const real = fs[name];
  fs[name] = (path, ...rest) => {
    if (!/\.git[\\/]adr-guard/.test(path) && ++calls === Number(INTERFERE_AT))
      execFileSync('sh', [INTERFERE_WITH], {
        env: { ...process.env, GUARD_PID: String(process.pid) },
        stdio: 'ignore',
      });
    return real(path, ...rest);
  };
}
