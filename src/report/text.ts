import { printable } from '../base/escape.js';
import { plural, terminated } from '../base/prose.js';
import { labelled, type Paint } from './colour.js';
import type { CommandResult, Finding, PreCreateResult, Report } from './report.js';

interface TextOptions {
  paint: Paint;
  /** What was checked, such as "staged". Not set for the work tree. */
  subject?: string;
  /** Leave out the summary line if there are no findings and no failures. Hooks use this to pass silently. */
  quiet?: boolean;
}

const MOST_PLACES = 12;

function findingText(finding: Finding, paint: Paint): string {
  const { severity, rule, message, help, ref, related, spared } = finding;
  const places = [{ ...finding, message: finding.excerpt ?? '' }, ...related.slice(0, MOST_PLACES)].map((place) => ({
    where: printable(`${place.path}:${place.line}`),
    words: printable(place.message),
  }));
  const width = Math.max(...places.map(({ where }) => where.length));
  return [
    `${paint(severity === 'error' ? 'red' : 'yellow', `${severity}[${rule}]`)}: ${paint('bold', printable(message))}${ref ? printable(` (pushing ${ref})`) : ''}`,
    ...places.map(
      ({ where, words }) => `  ${paint('cyan', where)}${words && `${' '.repeat(width - where.length + 3)}${words}`}`,
    ),
    ...(related.length > MOST_PLACES ? [`  and ${plural(related.length - MOST_PLACES, 'more place')}`] : []),
    ...(spared ? [`  ${labelled('note', `only a warning, since ${spared}`, paint)}`] : []),
    labelled('help', help, paint),
  ].join('\n');
}

function commandFailure({ phase, run, timedOut, exitCode, seconds }: CommandResult): string {
  const ending = exitCode === null ? 'was killed' : `exited with ${exitCode}`;
  return `the ${phase} command \`${run}\` ${timedOut ? `timed out after ${Math.round(seconds)} s` : ending}`;
}

export function failureLines({ commands }: Report): string[] {
  return commands.filter(({ ok }) => !ok).map(commandFailure);
}

function countsOf(findings: readonly Finding[]): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const warnings = findings.length - errors;
  return [errors && plural(errors, 'error'), warnings && plural(warnings, 'warning')].filter(Boolean).join(' and ');
}

export function summary({ findings, remaining, records, existing, commands }: Report, subject?: string): string {
  const failed = commands.filter(({ ok }) => !ok).length;
  const counts = countsOf(findings);
  return [
    `${counts || (existing ? 'No new findings' : 'No findings')} in ${plural(records, 'record')}${subject ? ` (${printable(subject)})` : ''}`,
    remaining &&
      counts &&
      `${countsOf(remaining) || 'none'} would remain after --fix${remaining.length ? ', as listed' : ''}`,
    existing && `${plural(existing, 'older finding')} not shown`,
    failed && `${plural(failed, 'command')} failed`,
  ]
    .filter(Boolean)
    .join('; ');
}

export function reportText(report: Report, { paint, subject, quiet }: TextOptions): string {
  // Print errors last, because the end of a long report is what stays on the screen.
  const findings = (report.remaining ?? report.findings).toSorted(
    (a, b) => Number(a.severity === 'error') - Number(b.severity === 'error'),
  );
  const failures = failureLines(report).map((line) => labelled('error', line, paint));
  const blocks = [...findings.map((finding) => findingText(finding, paint)), ...failures];
  const closing = [
    ...report.notes.map((note) => labelled('note', note, paint)),
    ...(quiet && !blocks.length ? [] : [summary(report, subject)]),
  ].join('\n');
  return closing ? `${[...blocks, closing].join('\n\n')}\n` : '';
}

export function preCreateText({ warnings, errors, suggestions }: PreCreateResult, paint: Paint): string {
  const { similar_adrs: similar, recommended_category: category } = suggestions;
  return terminated([
    ...errors.map((message) => labelled('error', message, paint)),
    ...warnings.map((message) => labelled('warning', message, paint)),
    ...similar.slice(1).map((name) => `also similar: ${printable(name)}`),
    ...(category ? [`recommended category: ${printable(category)}`] : []),
  ]);
}

/**
 * Explains why `new` refused to write a record. Warnings and suggestions are left out, since there is no record to
 * apply them to.
 */
export function refusalText({ errors }: PreCreateResult, paint: Paint): string {
  const help = 'nothing was written; reword the topic, or change that setting in the config';
  return terminated([...errors.map((message) => labelled('error', message, paint)), labelled('help', help, paint)]);
}
