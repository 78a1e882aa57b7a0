import { liesInAny, spansOf } from '../../base/spans.js';
import { diagramComments } from '../diagram-comments.js';
import { diagramLanguage } from '../diagrams.js';
import { readFrontMatter } from '../front-matter/read.js';
import { hiddenBy, withoutSpans } from '../hidden.js';
import { HTML_HIDERS } from '../hidden-html.js';
import { ATTRIBUTE, BLOCK_ATTRIBUTES, CONDITION, DELIMITER, VERBATIM_STYLE } from './blocks.js';
import { HTML_ATTRIBUTES, isConditionMet } from './conditions.js';
import { withAttributes } from './marks.js';

// Removes hidden text from AsciiDoc. This works line by line like Asciidoctor's preprocessor, because conditions also
// apply inside code blocks and tables.

const HIDING_STYLE = /^\[(?:comment\b|[\w#-]*(?:\.[\w-]+)*\.hidden(?![\w-])|.*\brole="?hidden(?![\w-]))/;
const LANGUAGE = /^(?:\[(?:(?:source)?(?:[#.%][^,]{0,200})?,\s*)?"?|```)(\w+)/;
const VERBATIM_DELIMITER = /^(?:[-.+]{4}|`)/;
/**
 * Matches a phrase with the `hidden` role, or a concealed index term `(((term)))`. Group 1 matches passthrough text,
 * which is kept.
 */
const HIDDEN_PHRASE =
  /((?<![\w+])\+{1,3}[^\s+][^+]{0,2000}\+|pass:\w{0,40}\[[^\]]{0,2000}\])|\[\.hidden\](##?)[^#]{1,2000}\2|(?<![\\(])\({3}[^()]{1,500}\){3}(?!\))/g;
const SECTION_TITLE = /^(?:={2,6}|#{2,6})(?=[ \t]+\S)/;
const PASSED_THROUGH =
  /^(\+{4,})\n[\s\S]*?(?:^\1$|(?![\s\S]))|^\[pass\]\n(?:.+\n?)+|\+{3}[^+]{1,5000}\+{3}|pass:[a-z,]{0,40}\[[^\]]{0,5000}\]/gm;

/** A block whose lines are not markup. It ends at the line `delimiter`, which is '' (a blank line) for a paragraph. */
interface UnparsedBlock {
  delimiter: string;
  isHidden: boolean;
  language: string;
  lines: string[];
}

/** The style of a heading that does not start a section. */
const DISCRETE_HEADING_STYLE = /^\[(?:discrete|float)\b/;

class Preprocessor {
  readonly kept: string[] = [];
  readonly #attributes = new Map(Object.entries(HTML_ATTRIBUTES));
  /** One entry per open condition: true if it and all the conditions around it are met. */
  readonly #conditions: boolean[] = [];
  #unparsed: UnparsedBlock | undefined;
  /** The attribute lines above the next block, and the index in `kept` of the first of them. */
  #styles: string[] = [];
  #blockStart: number | undefined;
  /** Set while inside a hidden section: its heading level, and the index in `kept` where it begins. */
  #hiddenSection: { level: number; start: number } | undefined;

  read(line: string): void {
    const written = line.trimEnd();
    const isShown = this.#conditions.at(-1) ?? true;
    const [, kind, names = '', inner = ''] = (!this.#unparsed?.isHidden && CONDITION.exec(written)) || [];
    if (kind === 'endif') this.#conditions.pop();
    else if (kind) {
      const isMet = isShown && isConditionMet(kind, names, inner, this.#attributes);
      if (kind === 'ifeval' || !inner) this.#conditions.push(isMet);
      else if (isMet) this.#keep(inner);
    } else if (isShown) this.#keep(written);
  }

  /** Removes the open hidden section from `kept`, up to the index `end`. */
  closeSection(end = this.kept.length): void {
    const start = this.#hiddenSection?.start ?? end;
    this.kept.splice(start, end - start);
    if (this.#blockStart !== undefined) this.#blockStart -= end - start;
    this.#hiddenSection = undefined;
  }

  #keep(line: string): void {
    const block = this.#unparsed;
    if (!block) this.#markup(line);
    else if (line !== block.delimiter) block.lines.push(line);
    else {
      this.closeBlock();
      if (!block.isHidden || !line) this.kept.push(line);
    }
  }

  closeBlock(): void {
    const { isHidden, language = '', delimiter, lines = [] } = this.#unparsed ?? {};
    this.#unparsed = undefined;
    if (isHidden || !lines.length) return;
    const text = lines.join('\n');
    const shown = withoutSpans(text, diagramComments(language, text, { start: 0, end: text.length }));
    // A block with no delimiter ends at a blank line, so drop the blank lines that removed comments leave.
    for (const line of shown.split('\n')) if (delimiter || line.trim()) this.kept.push(line);
  }

  #markup(line: string): void {
    const [marker, unsets, name = '', unsetsToo] = ATTRIBUTE.exec(line) ?? [];
    if (unsets || unsetsToo) this.#attributes.delete(name.toLowerCase());
    else if (marker)
      this.#attributes.set(
        name.toLowerCase(),
        withAttributes(line.slice(marker.length), this.#attributes).slice(0, 500),
      );
    if (/^\/{4,}$/.test(line)) this.#unparsed = { delimiter: line, isHidden: true, language: '', lines: [] };
    // Keep an empty comment in place of the real one, because a comment separates two adjacent lists.
    if (/^\/\/(?!\/)|^\/{4,}$/.test(line)) this.kept.push('//');
    else if (BLOCK_ATTRIBUTES.test(line) || /^\.\.?[^\s.]/.test(line)) {
      this.#blockStart ??= this.kept.length;
      this.#styles.push(line);
      this.kept.push(line);
    } else if (marker || !line) this.kept.push(line);
    else this.#open(line);
  }

  #open(line: string): void {
    const level = this.#styles.some((style) => DISCRETE_HEADING_STYLE.test(style))
      ? undefined
      : SECTION_TITLE.exec(line)?.[0].length;
    if (level && level <= (this.#hiddenSection?.level ?? 0)) this.closeSection(this.#blockStart);
    const above = this.kept.at(-1) ?? '';
    const isUnderline =
      !this.#styles.length && /^[\p{L}\p{N}]/u.test(above) && Math.abs(above.length - line.length) < 2;
    const delimiter = DELIMITER.test(line) && !isUnderline ? line.replace(/^```.*/, '```') : '';
    const isMarked = this.#styles.some((style) => HIDING_STYLE.test(style));
    if (isMarked && level) this.#hiddenSection ??= { level, start: this.#blockStart ?? this.kept.length };
    const isHidden = isMarked && !level;
    const verbatim = this.#styles.findLast(
      (style) => VERBATIM_STYLE.test(style) || diagramLanguage(LANGUAGE.exec(style)?.[1] ?? ''),
    );
    const language = LANGUAGE.exec(verbatim ?? line)?.[1] ?? '';
    if (isHidden) this.kept.length = this.#blockStart ?? this.kept.length;
    else this.kept.push(verbatim || /^\s+[^\s*.-]/.test(line) ? line : line.replace(HIDDEN_PHRASE, '$1'));
    if (isHidden || verbatim || VERBATIM_DELIMITER.test(delimiter))
      this.#unparsed = { delimiter, isHidden, language, lines: [] };
    [this.#styles, this.#blockStart] = [[], undefined];
  }
}

export function asciiDocWithoutHidden(original: string): string {
  const from = readFrontMatter(original).end;
  const preprocessor = new Preprocessor();
  for (const line of original.slice(from).split(/\r\n?|\n/)) preprocessor.read(line);
  preprocessor.closeBlock();
  preprocessor.closeSection();
  const text = preprocessor.kept.join('\n');
  const isHtml = liesInAny(spansOf(text, PASSED_THROUGH));
  const isCode = (start: number): boolean => !isHtml({ start, end: start + 1 });
  return original.slice(0, from) + withoutSpans(text, hiddenBy(HTML_HIDERS, { text, isCode }));
}
