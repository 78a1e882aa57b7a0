import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { PROJECT } from './support/sandbox.js';

// The table in the manual is the one statement of the order.
const LAYERS = [...readFileSync(join(PROJECT, 'docs/architecture.md'), 'utf8').matchAll(/^\| `([a-z]+)` \|/gm)].map(
  ([, name]) => name,
);
const PURE = ['record', 'log', 'rules', 'report'];

function importsOf(layer) {
  const folder = join(PROJECT, 'src', layer);
  return readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .flatMap((name) =>
      [...readFileSync(join(folder, name), 'utf8').matchAll(/from '([^']+)'/g)].map(([, specifier]) => ({
        file: `${layer}/${name}`,
        specifier,
      })),
    );
}

it('lists every folder of src in the manual', () => {
  expect(LAYERS.toSorted()).toEqual(readdirSync(join(PROJECT, 'src')).filter((name) => !name.endsWith('.ts')));
});

it.each(LAYERS)('%s imports only from the layers below it', (layer) => {
  const above = LAYERS.slice(0, LAYERS.indexOf(layer));
  expect(importsOf(layer).filter(({ specifier }) => above.some((name) => specifier.includes(`../${name}/`)))).toEqual(
    [],
  );
});

it.each(PURE)('%s does no I/O', (layer) => {
  expect(
    importsOf(layer).filter(({ specifier }) => /^node:(?!crypto)|\/(?:git|config)\/|package-root/.test(specifier)),
  ).toEqual([]);
});
