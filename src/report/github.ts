import { printable } from '../base/escape.js';
import type { Finding, Report } from './report.js';
import { failureLines, summary } from './text.js';

const escapeData = (text: string): string =>
  text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** The whole finding as lines of plain text. */
export function findingLines({ message, related, help }: Finding): string[] {
  return [
    message,
    ...related.slice(0, 10).map((place) => `${place.path}:${place.line}: ${place.message}`),
    `help: ${help}`,
  ].map(printable);
}

function annotation(finding: Finding): string {
  const { severity, path, line, column, rule } = finding;
  const file = escapeProperty(path.replace(/[^\r\n]+/g, printable));
  return `::${severity} file=${file},line=${line},col=${column},title=${escapeProperty(`adr-guard: ${rule}`)}::${escapeData(findingLines(finding).join('\n'))}`;
}

/** GitHub shows ten annotations of each level, so a summary follows them. */
export function githubAnnotations(report: Report): string {
  const lines = [
    ...report.findings.map(annotation),
    ...failureLines(report).map((line) => `::error::${escapeData(printable(line))}`),
    ...report.notes.map((note) => `::notice::${escapeData(printable(note))}`),
    summary(report),
  ];
  return `${lines.join('\n')}\n`;
}
