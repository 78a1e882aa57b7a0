import { statSync } from 'node:fs';
import { decode } from '../base/encoding.js';
import { SAVE_AS_UTF_8, UserError } from '../base/errors.js';
import type { Template } from '../edit/new/template.js';
import { readFromDisk } from '../repo/on-disk.js';
import type { Terminal } from './terminal.js';

/**
 * Reads the template that `$ADR_TEMPLATE` names, as adr-tools does. The file may be outside the repository, because the
 * user sets the variable and the repository cannot.
 */
export function templateInEnvironment({ env, cwd }: Terminal): Template | undefined {
  const path = env.ADR_TEMPLATE;
  if (!path) return undefined;
  const content = readFromDisk(cwd, path, statSync);
  if (!Buffer.isBuffer(content))
    throw new UserError(
      `cannot read ${path}, which $ADR_TEMPLATE names: ${typeof content === 'object' ? content.unreadable : 'it is too large'}`,
      'set it to a template, or unset it',
    );
  const decoded = decode(content);
  if (!decoded?.isUnicode)
    throw new UserError(`${path}, which $ADR_TEMPLATE names, is not Unicode text`, SAVE_AS_UTF_8);
  return { path, text: decoded.text, namedBy: '$ADR_TEMPLATE' };
}
