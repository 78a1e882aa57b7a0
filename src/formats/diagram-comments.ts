import { type Span, shifted, spansOf } from '../base/spans.js';
import { between, type Hider, hiddenBy } from './hidden.js';
import { HTML_HIDERS } from './hidden-html.js';

// A diagram's source is published, and its author takes the comments for hidden, since the picture does not have them.

interface Syntax {
  language: RegExp;
  /** What the diagram must also hold, where only some kinds have these comments. */
  kind?: RegExp;
  /** Opens a comment at the start of a line. It counts also after a quotation mark that was never closed. */
  lineMark: string;
  /** Comments anywhere, and the labels in which their marks are text. */
  inline: readonly Hider[];
}

const just = (opening: string): Hider => ({ opening, end: (_, { end }) => end });
/** Every label opens with one of these, and no comment does. */
const OPENS_LABEL = /["<[({|]/;
const QUOTED = just(String.raw`(?<!\\)"(?:\\.|[^"\\\n]){0,2000}"`);
const BLOCK_COMMENT = between(String.raw`/\*`, /\*\//g);
const HASH_COMMENT = String.raw`(?<!\S)#[ \t].*`;
const IN_BRACKETS = just(String.raw`[[({|][^[({|\])}\n]{0,500}[\])}|]`);
const NO_DIRECTIVE = String.raw`%%(?!\{\s{0,99}['"]?(?:init|config|wrap))`;

const SYNTAXES: readonly Syntax[] = [
  {
    language: /^mermaid$/,
    lineMark: NO_DIRECTIVE,
    // The last is a comment in its front matter.
    inline: [
      QUOTED,
      IN_BRACKETS,
      just(String.raw`(?<=[\s;])${NO_DIRECTIVE}.*`),
      just(String.raw`(?<!\S)#[ \t].{0,200}(?=\r?\n)(?=(?:\r?\n.{0,200}){0,30}?\r?\n[ \t>]{0,99}---[ \t]{0,9}$)`),
    ],
  },
  {
    language: /^mermaid$/,
    kind: /^[ \t>]{0,99}(?:sequenceDiagram|stateDiagram|requirementDiagram|timeline|journey|gantt)\b/m,
    lineMark: String.raw`#(?!\w+;)`,
    inline: [QUOTED, just(HASH_COMMENT)],
  },
  { language: /uml$/, lineMark: "'", inline: [between("/'", /'\//g)] },
  {
    language: /^(?:graphviz|dot|gv|(?:di)?graph|\w+diag)$/,
    lineMark: '//|#',
    inline: [between('"', /(?<!\\)"/g), just('<(?:[^<>]|<[^<>]{0,500}>){0,2000}>'), BLOCK_COMMENT, just('(?://|#).*')],
  },
  { language: /^structurizr$/, lineMark: '//|#', inline: [QUOTED, between(String.raw`(?<!\S)/\*`, /\*\//g)] },
  { language: /^d2$/, lineMark: '#', inline: [QUOTED, just(HASH_COMMENT)] },
];

/** Those of the diagram in this span. They may overlap. */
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
  // A label may hold HTML. What that never closes would take the end of the block with it.
  const inLabels = hiddenBy(HTML_HIDERS, searched).filter((span) => span.end < text.length);
  return [...comments, ...inLabels].map((span) => shifted(span, start));
}
