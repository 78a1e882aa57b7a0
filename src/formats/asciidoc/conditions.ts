/** The attributes that Asciidoctor sets when it converts to HTML. */
export const HTML_ATTRIBUTES = {
  asciidoctor: '',
  backend: 'html5',
  'backend-html5': '',
  basebackend: 'html',
  'basebackend-html': '',
  doctype: 'article',
  'doctype-article': '',
  filetype: 'html',
  'filetype-html': '',
};

const COMPARISON = /^(.+?)\s*([=!<>]=|[<>])\s*(.+)$/;

const BOOLEAN = /^(?:true|false)$/;

/** Evaluates one side of a comparison. Undefined if it is empty, as when it names an attribute that is not set. */
function operand(written: string, attributes: ReadonlyMap<string, string>): string | number | undefined {
  const filled = written.replace(/\{([\w-]+)\}/g, (_, name: string) => attributes.get(name.toLowerCase()) ?? '').trim();
  const quoted = /^(["'])(.*)\1$/.exec(filled)?.[2];
  if (quoted !== undefined || BOOLEAN.test(filled)) return quoted ?? filled;
  return filled ? Number.parseFloat(filled) || 0 : undefined;
}

function isComparisonTrue(expression: string, attributes: ReadonlyMap<string, string>): boolean {
  const [, left = '', operator, right = ''] = COMPARISON.exec(expression.slice(0, 500)) ?? [];
  const [a, b] = [operand(left, attributes), operand(right, attributes)];
  if (!operator) return false;
  if (operator === '==' || operator === '!=') return (a === b) === (operator === '==');
  if (a === undefined || b === undefined || typeof a !== typeof b) return false;
  return a === b ? operator.endsWith('=') : a < b === operator.startsWith('<');
}

/** True if the condition of an `ifdef`, `ifndef` or `ifeval` is met, so that its text is shown. */
export function isConditionMet(
  kind: string,
  names: string,
  expression: string,
  attributes: ReadonlyMap<string, string>,
): boolean {
  if (kind === 'ifeval') return isComparisonTrue(expression, attributes);
  const isSet = (name: string): boolean => attributes.has(name.toLowerCase());
  const isDefined = names.includes('+') ? names.split('+').every(isSet) : names.split(',').some(isSet);
  return isDefined === (kind === 'ifdef');
}
