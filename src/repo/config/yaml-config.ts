import { causeOf, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { parseYaml } from '../../base/yaml.js';

/** The YAML library's error when a document expands too many aliases. */
const TOO_MANY_ALIASES = /alias count/i;

export function parseYamlConfig(text: string, file: string): unknown {
  const { document, error } = parseYaml(text);
  if (!document) throw new UserError(`${file} is not valid YAML: ${error}`);
  try {
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases }) ?? {};
  } catch (cause) {
    const isBomb = TOO_MANY_ALIASES.test(causeOf(cause));
    const fault = isBomb
      ? `expands more than ${LIMITS.yamlAliases} YAML aliases`
      : `is not valid YAML: ${causeOf(cause)}`;
    throw new UserError(`${file} ${fault}`);
  }
}
