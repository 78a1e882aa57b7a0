import { causeOf, UserError } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { parseYaml } from '../../base/yaml.js';

export function parseYamlConfig(text: string, file: string): unknown {
  const { document, error } = parseYaml(text);
  if (!document) throw new UserError(`${file} is not valid YAML: ${error}`);
  try {
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases }) ?? {};
  } catch (cause) {
    const isBomb = /alias count/i.test(causeOf(cause));
    const fault = isBomb
      ? `expands more than ${LIMITS.yamlAliases} YAML aliases`
      : `is not valid YAML: ${causeOf(cause)}`;
    throw new UserError(`${file} ${fault}`);
  }
}
