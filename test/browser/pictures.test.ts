import { describe, expect, it } from 'vitest';
import { listen, open, PLACES } from '../support/browser.js';
import { nygard, pathOf } from '../support/records.js';
import { pageOf } from '../support/site.js';

const fenced = (language, source) => `~~~${language}\n${source}\n~~~`;

/** The share of an element's pixels that are dark, and that are light. */
async function shadesOf(locator) {
  const shot = (await locator.screenshot({ caret: 'initial' })).toString('base64');
  const blank = await locator.page().context().browser().newPage();
  const shares = await blank.evaluate(async (data) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
    await image.decode();
    const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
    canvas.drawImage(image, 0, 0);
    const greens = canvas.getImageData(0, 0, image.width, image.height).data.filter((_, at) => at % 4 === 1);
    return [(shade) => shade < 80, (shade) => shade > 180].map((is) => greens.filter(is).length / greens.length);
  }, shot);
  await blank.close();
  return { dark: shares[0], light: shares[1] };
}

describe.each(Object.keys(PLACES))('%s', (place) => {
  it('draws diagrams with hostile text as text, and runs and fetches nothing', async () => {
    const asked = [];
    const host = await listen(({ url }, response) => response.end(`${asked.push(url)}`));
    const words = '<img src=x onerror=document.title=1337></svg><script>document.title=1337</script>';
    const mermaid = `%%{init: {"securityLevel": "loose", "themeCSS": "* { background: url(${host}/a) }"}}%%
graph TD
  A["${words}"] --> B[Link]
  C@{ img: "${host}/b.png" }
  click B "javascript:document.title=1337"
  style B fill:url(${host}/c)`;
    const dot = `digraph { stylesheet="${host}/d.css"; a [label="${words}", fontname="\\" onload=\\"document.title=1337"]; a -> Link; Link [URL="javascript:document.title=1337"] }`;
    const context = [
      fenced('mermaid', mermaid.replace(/\n {2}style.*/, '')),
      fenced('dot', dot),
      fenced('mermaid', mermaid),
    ].join('\n\n');
    const { page, top } = await open({ [pathOf(1)]: nygard(1, { context }) }, { place, bypassCSP: true });
    await page.goto(top + pageOf(pathOf(1)), { waitUntil: 'networkidle' });
    const drawn = await page.locator('.drawing > svg:visible').allTextContents();
    expect(
      drawn.slice(0, 2).map((text) => text.replace(/\s/g, '').includes('<imgsrc=xonerror=document.title=1337>')),
    ).toEqual([true, true]);
    for (const link of await page.locator('.drawing text:visible', { hasText: 'Link' }).all())
      await link.click({ force: true });
    expect([await page.title(), asked]).toEqual(['ADR-0001 Keep a decision log · Decision log', []]);
    expect(await page.locator('.drawing :is(a, image, script, style, foreignObject, [style], [onload])').count()).toBe(
      0,
    );
  });
});

it.each(['light', 'dark'])('draws lines that stand out in the %s theme', async (colorScheme) => {
  const context = [fenced('mermaid', 'graph TD\n  Till --> Bank'), fenced('dot', 'digraph { Till -> Bank }')].join(
    '\n\n',
  );
  const { page, top } = await open({ [pathOf(1)]: nygard(1, { context }) }, { colorScheme });
  await page.goto(top + pageOf(pathOf(1)));
  const drawings = await page.locator('.drawing > svg:visible').all();
  expect(drawings).toHaveLength(2);
  for (const drawing of drawings) {
    const { dark, light } = await shadesOf(drawing);
    const [paper, ink] = colorScheme === 'dark' ? [dark, light] : [light, dark];
    expect([paper > 0.6, ink > 0.002]).toEqual([true, true]);
  }
});

it('shows a wide diagram at its full size on request', async () => {
  const context = fenced(
    'mermaid',
    `graph LR\n  ${[...'ABCDEFG'].map((name) => `${name}[Step ${name}]`).join(' --> ')}`,
  );
  const { page, top } = await open({ [pathOf(1)]: nygard(1, { context }) });
  await page.goto(top + pageOf(pathOf(1)));
  const scale = () =>
    page.locator('.when-light').evaluate((svg) => svg.getBoundingClientRect().width / svg.getAttribute('width'));
  expect(await scale()).toBeLessThan(0.9);
  await page.getByLabel('Full size').check();
  expect(await scale()).toBeCloseTo(1);
});

it('keeps the arrows of a drawing that follows the theme, as those of draw.io do', async () => {
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" style="background: transparent; color-scheme: light dark;" width="100" height="40" viewBox="0 0 100 40"><path d="M0 20H100" stroke-width="10" style="stroke: light-dark(rgb(0, 0, 0), rgb(255, 255, 255));"/></svg>`;
  const files = {
    [pathOf(1)]: nygard(1, { context: '![Flow](flow.drawio.svg)' }),
    'docs/adr/flow.drawio.svg': drawing,
  };
  const { page, top } = await open(files, { colorScheme: 'dark' });
  await page.goto(top + pageOf(pathOf(1)));
  const { dark, light } = await shadesOf(page.getByAltText('Flow'));
  expect([dark > 0.2, light > 0.6]).toEqual([true, true]);
});
