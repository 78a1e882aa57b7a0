import { compareText } from '../base/collections.js';
import { printable } from '../base/escape.js';
import { shorten } from '../base/prose.js';
import { escapeHtml } from '../formats/html.js';
import type { Finding, Report } from './report.js';
import { failureLines, summary } from './text.js';

const escapeData = (text: string): string =>
  text.replaceAll('%', '%25').replaceAll('\r', '%0D').replaceAll('\n', '%0A');
const escapeProperty = (text: string): string => escapeData(text).replaceAll(':', '%3A').replaceAll(',', '%2C');

/** Formats a finding as lines of plain text: its message, its related places and its help. */
export function findingLines({ message, related, help }: Finding): string[] {
  return [
    message,
    ...related.slice(0, 10).map((place) => `${place.path}:${place.line}: ${place.message}`),
    `help: ${help}`,
  ].map(printable);
}

/** The last line that contains text of the finding. A range that ends at column 1 does not include its end line. */
export function lastLineOf({ line, endLine, endColumn }: Finding): number {
  return endLine > line && endColumn === 1 ? endLine - 1 : endLine;
}

function annotation(finding: Finding): string {
  const { severity, path, line, column, endLine, endColumn, rule } = finding;
  // GitHub accepts columns only for an annotation that starts and ends on the same line.
  const range = `line=${line},${endLine === line ? `col=${column},endColumn=${endColumn}` : `endLine=${lastLineOf(finding)}`}`;
  const file = escapeProperty(path.replace(/[^\r\n]+/g, printable));
  return `::${severity} file=${file},${range},title=${escapeProperty(`adr-guard: ${rule}`)}::${escapeData(findingLines(finding).join('\n'))}`;
}

/**
 * Formats the report as GitHub workflow commands. GitHub shows only ten annotations of each level, so a summary line
 * with the totals follows them.
 */
export function githubAnnotations(report: Report): string {
  const lines = [
    ...report.findings.map(annotation),
    ...failureLines(report).map((line) => `::error::${escapeData(printable(line))}`),
    ...report.notes.map((note) => `::notice::${escapeData(printable(note))}`),
    summary(report),
  ];
  return `${lines.join('\n')}\n`;
}

/** Limits the rows and notes of a job summary, because GitHub drops a summary that is larger than 1 MB. */
const MOST_SUMMARY_ITEMS = 100;

const html = (text: string): string => escapeHtml(printable(shorten(text, 500)));

function summaryRow(finding: Finding): string {
  const { severity, rule, path, line, message, help, related } = finding;
  const places = [{ path, line }, ...related.slice(0, 3)].map((at) => `<code>${html(`${at.path}:${at.line}`)}</code>`);
  const cells = [`${severity}<br><code>${rule}</code>`, places.join('<br>'), `${html(message)}<br>help: ${html(help)}`];
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
}

/**
 * Formats the report for the summary page of a GitHub job. The result is one HTML block without empty lines, so that
 * GitHub reads none of it as Markdown.
 */
export function githubSummary(report: Report, subject?: string): string {
  const findings = report.findings.toSorted((a, b) => compareText(a.severity, b.severity));
  const rows = findings.slice(0, MOST_SUMMARY_ITEMS).map(summaryRow);
  const rest = findings.length - rows.length;
  const paragraphs = [
    ...(rest ? [`${rest} more are in the log of this step.`] : []),
    ...failureLines(report),
    ...report.notes.slice(0, MOST_SUMMARY_ITEMS).map((note) => `note: ${note}`),
  ];
  const lines = [
    `<h3>adr-guard ${report.ok ? 'passed' : 'failed'}</h3>`,
    `<p>${html(summary(report, subject))}</p>`,
    ...(rows.length ? ['<table><tr><th>Rule</th><th>Where</th><th>Finding</th></tr>', ...rows, '</table>'] : []),
    ...paragraphs.map((text) => `<p>${html(text)}</p>`),
  ];
  return `\n${lines.join('\n')}\n\n`;
}
