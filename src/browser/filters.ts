import { memoize, tally } from '../base/collections.js';
import { shorten } from '../base/prose.js';
import { labelKey } from '../log/label-key.js';
import { FILTERS, type FoundUnder } from '../site/filters.js';
import { all } from './elements.js';

export const menus = all<HTMLSelectElement>('.tools select');

const foundUnder = memoize((row: HTMLElement): FoundUnder => JSON.parse(row.dataset.foundUnder ?? '{}'));
const valuesOf = (row: HTMLElement, name: string): string[] => foundUnder(row)[name as keyof FoundUnder] ?? [];

/** True if the row matches every filter menu, ignoring the menu `except`. */
export function passesFilters(row: HTMLElement, except?: HTMLSelectElement): boolean {
  return menus.every((menu) => menu === except || !menu.value || valuesOf(row, menu.name).includes(menu.value));
}

/** Updates the count in each menu option: how many of these rows it would show, with the other menus unchanged. */
export function recountMenus(rows: readonly HTMLElement[]): void {
  for (const menu of menus) {
    const counts = tally(rows.flatMap((row) => (passesFilters(row, menu) ? valuesOf(row, menu.name) : [])));
    for (const option of menu.options)
      option.text = option.text.replace(/\d+(?=\)$)/, String(counts.get(option.value) ?? 0));
  }
}

/**
 * Sets the filter menus from the URL's parameters, tolerating differences in spelling such as case. Returns a message
 * about the values that no record has, or ''.
 */
export function setMenus(asked: URLSearchParams, rows: readonly HTMLElement[]): string {
  const unknown = FILTERS.flatMap((name) => {
    const value = asked.get(name) ?? '';
    const held = value ? rows.flatMap((row) => valuesOf(row, name)) : [];
    const meant = held.find((one) => one === value) ?? held.find((one) => labelKey(one) === labelKey(value));
    for (const menu of menus) if (menu.name === name) menu.value = meant ?? '';
    return value && !meant ? `No record has the ${name} "${shorten(value, 60)}", so that filter is not applied.` : [];
  });
  return unknown.join(' ');
}
