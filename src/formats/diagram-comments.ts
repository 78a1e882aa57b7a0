import { type Span, shifted, spansOf } from '../base/spans.js';
import { between, type Hider, hiddenBy } from './hidden.js';
import { HTML_HIDERS } from './hidden-html.js';

// Finds the comments in a diagram's source, so that they can be removed. The site publishes the source, and authors
// assume that comments are private because the picture does not show them.

interface CommentSyntax {
  language: RegExp;
  /** If set, this syntax applies only to diagrams whose source matches, such as Mermaid's `sequenceDiagram`. */
  kind?: RegExp;
  /** The pattern that starts a whole-line comment. It applies even after an unclosed quotation mark. */
  lineMark: string;
  /** Matches comments anywhere in a line. Also matches labels, so that comment marks inside a label are skipped. */
  inline: readonly Hider[];
}

const wholeMatch = (opening: string): Hider => ({ opening, end: (_, { end }) => end });
/** Distinguishes labels from comments: every label starts with one of these characters, and no comment does. */
const OPENS_LABEL = /["<[({|]/;
const QUOTED = wholeMatch(String.raw`(?<!\\)"(?:\\.|[^"\\\n]){0,2000}"`);
const BLOCK_COMMENT = between(String.raw`/\*`, /\*\//g);
const HASH_COMMENT = String.raw`(?<!\S)#[ \t].*`;
const IN_BRACKETS = wholeMatch(String.raw`[[({|][^[({|\])}\n]{0,500}[\])}|]`);
const MERMAID_COMMENT_MARK = String.raw`%%(?!\{\s{0,99}['"]?(?:init|config|wrap))`;

const SYNTAXES: readonly CommentSyntax[] = [
  {
    language: /^mermaid$/,
    lineMark: MERMAID_COMMENT_MARK,
    // The last pattern matches a `#` comment in the diagram's YAML front matter.
    inline: [
      QUOTED,
      IN_BRACKETS,
      wholeMatch(String.raw`(?<=[\s;])${MERMAID_COMMENT_MARK}.*`),
      wholeMatch(String.raw`(?<!\S)#[ \t].{0,200}(?=\r?\n)(?=(?:\r?\n.{0,200}){0,30}?\r?\n[ \t>]{0,99}---[ \t]{0,9}$)`),
    ],
  },
  {
    language: /^mermaid$/,
    kind: /^[ \t>]{0,99}(?:sequenceDiagram|stateDiagram|requirementDiagram|timeline|journey|gantt)\b/m,
    lineMark: String.raw`#(?!\w+;)`,
    inline: [QUOTED, wholeMatch(HASH_COMMENT)],
  },
  { language: /uml$/, lineMark: "'", inline: [between("/'", /'\//g)] },
  {
    language: /^(?:graphviz|dot|gv|(?:di)?graph|\w+diag)$/,
    lineMark: '//|#',
    inline: [
      between('"', /(?<!\\)"/g),
      wholeMatch('<(?:[^<>]|<[^<>]{0,500}>){0,2000}>'),
      BLOCK_COMMENT,
      wholeMatch('(?://|#).*'),
    ],
  },
  { language: /^structurizr$/, lineMark: '//|#', inline: [QUOTED, between(String.raw`(?<!\S)/\*`, /\*\//g)] },
  { language: /^d2$/, lineMark: '#', inline: [QUOTED, wholeMatch(HASH_COMMENT)] },
];

/** Returns the spans of the comments in the diagram at this span of `whole`. The results may overlap. */
export function diagramComments(language: string, whole: string, { start, end }: Span): Span[] {
  const syntaxes = SYNTAXES.filter((syntax) => syntax.language.test(language.toLowerCase()));
  if (!syntaxes.length) return [];
  const text = whole.slice(start, end);
  const searched = { text, isCode: (): boolean => false };
  const comments = syntaxes
    .filter(({ kind }) => kind?.test(text) ?? true)
    .flatMap(({ lineMark, inline }) => [
      ...spansOf(text, new RegExp(`(?<=^[ \\t>]{0,99})(?:${lineMark}).*`, 'gm')),
      ...hiddenBy(inline, searched).filter((span) => !OPENS_LABEL.test(text.charAt(span.start))),
    ]);
  // A label may contain hidden HTML. Ignore any that is never closed, since removing it would also remove the end of
  // the diagram's block.
  const inLabels = hiddenBy(HTML_HIDERS, searched).filter((span) => span.end < text.length);
  return [...comments, ...inLabels].map((span) => shifted(span, start));
}
