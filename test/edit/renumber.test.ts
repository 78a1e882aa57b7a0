import { expect, it } from 'vitest';
import { cleanLog, nameOf, pathOf } from '../support/records.js';
import { repository } from '../support/sandbox.js';

it('rewrites only the URLs that surely follow the record, and lists the others', () => {
  const places = ['acme/shop/blob/main', 'acme/shop/blob/1a2b3c4', 'acme/shop/blob/v1.2.0', 'acme/billing/blob/main'];
  const page = (first) =>
    places.map((place, order) => `https://code.invalid/${place}/${order ? pathOf(2) : first}\n`).join('');
  const box = repository({ ...cleanLog(), 'NOTES.md': page(pathOf(2)) });
  const output = box.ok('git remote set-url origin git@code.invalid:Acme/shop.git && adr-guard renumber 2 7');
  expect(box.read('NOTES.md')).toBe(page(pathOf(7, 'Poll for new mail')));
  expect(output.match(/NOTES\.md:\d(?= has)/g)).toEqual(['NOTES.md:2', 'NOTES.md:3', 'NOTES.md:4']);
});

it('names a symbolic link that the move leaves dangling, and no other', () => {
  const box = repository();
  box.ok(`ln -s adr/${nameOf(2)} docs/mail.md && ln -s adr/${nameOf(3)} docs/shop.md`);
  expect(
    box
      .save()
      .ok('adr-guard renumber 2 7')
      .match(/\S+ is a symbolic link/g),
  ).toEqual(['docs/mail.md is a symbolic link']);
});
