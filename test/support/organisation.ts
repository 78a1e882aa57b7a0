import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { cleanLog, LOG_ABOUT_CODE } from './records.js';
import { guardedRepository } from './sandbox.js';

/** Writes files into another repository beside the sandbox's own, and commits them there. */
export function commitIn(box, name, files, flags = '') {
  box.write(Object.fromEntries(Object.entries(files).map(([path, content]) => [`../${name}/${path}`, content])));
  box.ok(`cd ../${name} && git init -q . && git add -A && git commit -qm change ${flags}`);
  return box;
}

/** A repository with these files. Its external log `org` has record 2 superseded by 6, and a pattern in record 4. */
export function withHub({ files = cleanLog(), log = {}, config = {}, hub = {} } = {}) {
  const box = commitIn(guardedRepository({ 'README.md': '# Shop\n', ...files }), 'hub', { ...LOG_ABOUT_CODE, ...hub });
  // The address is that of a forge, and git takes the folder for it.
  box.ok(`git config url."${box.base}/hub".insteadOf https://forge.example/acme/hub.git`);
  const org = { url: 'https://forge.example/acme/hub.git', ...log };
  return box.configure({ externalLogs: { org }, ...config }).save();
}

export function joinedToHub(options = undefined) {
  const box = withHub(options);
  box.ok('adr-guard fetch');
  return box;
}

/** The same as `box.run`, while this process goes on serving. */
export async function runMeanwhile(box, args) {
  const child = box.start(args);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return { status, output: stdout + stderr };
}

/** Serves the sandbox's repositories over HTTP on this machine. `intercept` may hold a request up, or answer it and give true. */
export async function serveGit(box) {
  const served = { url: '', password: undefined, intercept: async (_request, _response) => false };
  const server = createServer(async (request, response) => {
    const login = `Basic ${btoa(`ann:${served.password}`)}`;
    if (served.password && request.headers.authorization !== login)
      return response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end();
    if (await served.intercept(request, response)) return;
    const [path, query = ''] = request.url.split('?');
    const env = {
      ...box.env,
      GIT_PROJECT_ROOT: box.base,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: path,
      QUERY_STRING: query,
      REQUEST_METHOD: request.method,
      CONTENT_TYPE: request.headers['content-type'] ?? '',
      GIT_PROTOCOL: request.headers['git-protocol'] ?? '',
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    request.pipe(backend.stdin.on('error', () => {}));
    const answer = Buffer.concat(await backend.stdout.toArray());
    const end = answer.indexOf('\r\n\r\n');
    const { Status = '200', ...headers } = Object.fromEntries(
      String(answer.subarray(0, end))
        .split('\r\n')
        .map((line) => line.split(': ')),
    );
    const body = answer.subarray(end + 4);
    response.writeHead(Number.parseInt(Status, 10), headers);
    if (served.cutsPack && body.includes('PACK')) response.write(body.subarray(0, body.length >> 1), served.cutsPack);
    else response.end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  served.url = `http://127.0.0.1:${server.address().port}`;
  return served;
}
