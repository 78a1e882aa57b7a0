import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, firefox } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { memoize } from '../../src/base/collections.js';
import { Sandbox } from './sandbox.js';

// Needs Chromium. `CHROMIUM` names another than the `chromium` on PATH, and `FIREFOX` a Firefox to use instead.
// Playwright 1.65 and later send a command that Firefox 153 does not know.

const { CHROMIUM, FIREFOX } = process.env;
const launched = [];
afterAll(() => Promise.all(launched.map(async (browser) => (await browser).close())));

// Firefox takes the theme and the switch for scripts only when it starts.
const browserFor = memoize((settings) => {
  const [isDark, hasScripts] = JSON.parse(settings);
  const firefoxUserPrefs = {
    'layout.css.prefers-color-scheme.content-override': isDark ? 0 : 1,
    'javascript.enabled': hasScripts,
    // Playwright misses the return to a page that was kept alive.
    'browser.sessionhistory.max_total_viewers': 0,
  };
  const executablePath =
    FIREFOX ?? CHROMIUM ?? execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim();
  launched.push(
    FIREFOX
      ? firefox.launch({ channel: 'moz-firefox', executablePath, firefoxUserPrefs })
      : chromium.launch({ executablePath, args: ['--disable-background-networking'] }),
  );
  return launched.at(-1);
});

async function newPage({ colorScheme, javaScriptEnabled = true, ...options }) {
  const browser = await browserFor(JSON.stringify(FIREFOX ? [colorScheme === 'dark', javaScriptEnabled] : []));
  return browser.newPage(FIREFOX ? options : { colorScheme, javaScriptEnabled, ...options });
}

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.svg': 'image/svg+xml' };

export async function listen(answer) {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

export const PLACES = {
  'from disk': async (folder) => `${pathToFileURL(folder)}/`,
  // It lets a browser keep every file but the pages for a day.
  'under a sub-path': async (folder) => {
    const origin = await listen(({ url }, response) => {
      const path = decodeURIComponent(new URL(url, origin).pathname.replace(/^\/team\/log\//, ''));
      const isThere = readdirSync(folder, { recursive: true }).includes(path);
      response.writeHead(isThere ? 200 : path === '/favicon.ico' ? 204 : 404, {
        'content-type': TYPES[extname(path)] ?? 'text/plain',
        'cache-control': extname(path) === '.html' ? 'no-cache' : 'max-age=86400',
      });
      response.end(isThere ? readFileSync(join(folder, path)) : '');
    });
    return `${origin}/team/log/`;
  },
};

/** For a screenshot in Firefox, Playwright adds this style, which the page's policy refuses by its hash. */
const SCREENSHOT_STYLE = createHash('sha256').update('body {}').digest('base64');

/** Builds the site and opens its front page. An error, or a request that leaves the site, fails the test. */
export async function open(files, { place = 'from disk', ...options } = {}) {
  const box = new Sandbox().write(files);
  box.ok('adr-guard site --out "../the site"');
  const folder = join(box.base, 'the site');
  const top = await PLACES[place](folder);
  const page = await newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on(
    'request',
    (request) => request.url().startsWith(top) || request.url().endsWith('/favicon.ico') || faults.push(request.url()),
  );
  onTestFinished(async () => {
    await page.close();
    expect(faults.filter((fault) => !fault.includes(SCREENSHOT_STYLE))).toEqual([]);
  });
  await page.goto(`${top}index.html`);
  return { box, page, top, files: readdirSync(folder, { recursive: true }) };
}

export const eventually = (ask) => expect.poll(ask, { timeout: 20_000 });
export const listed = (page) =>
  eventually(async () =>
    (await page.locator('.row:visible .heading .id').allTextContents()).map((id) => Number(id.slice(4))),
  );
export const heading = (page) => eventually(() => page.locator('h1').textContent());
