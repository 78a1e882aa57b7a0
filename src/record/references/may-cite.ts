import { EXTENSIONS } from '../../formats/registry.js';

/** Quick to compile and to run, and true of every text that holds an id or a record's file name. */
export const MAY_CITE = new RegExp(
  String.raw`adrs?(?:[^a-z\d]{0,14}|&nbsp;|\W?n(?:[or]\.|\.?[°º])\s?|[^a-z\d](?:[a-z]{1,20}-){1,2})\d|\d[\w.-]{0,200}\.(?:${EXTENSIONS})\b|\b0\d{2,4}-[a-z]`,
  'i',
);

/** Every waiver begins so. */
export const WAIVER_MARK = 'adr-guard-disable';
