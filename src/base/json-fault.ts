import { type ParseError, printParseErrorCode } from 'jsonc-parser';

export function jsonFault({ error }: ParseError): string {
  return printParseErrorCode(error)
    .replace(/(?<=[a-z])[A-Z]/g, ' $&')
    .toLowerCase();
}
