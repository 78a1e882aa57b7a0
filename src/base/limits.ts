/** Limits on input, all far above the sizes in real logs. docs/reference/limits.md says what happens beyond each. */
export const LIMITS = {
  recordBytes: 10 * 1024 * 1024,
  /** The most paragraphs, headings and list items in one record. */
  recordBlocks: 300_000,
  /** The most brackets, pipes, backticks, tags and colons in one record. The parser may allocate an object for each. */
  recordMarks: 300_000,
  recordVerbs: 20_000,
  records: 100_000,
  /** A larger file outside the logs is assumed to be data, and is not searched for citations or patterns. */
  sourceBytes: 1024 * 1024,
  /** Suggestions of related records read at most this much of a file, of the history, and of a commit message. */
  comparedChars: 60_000,
  commits: 20_000,
  messageChars: 10_000,
  /** The most paths that one record may name, and the most patterns that it may enforce. */
  recordPaths: 2000,
  recordPatterns: 200,
  patternChars: 1000,
  /** The most pairs of a deleted record and a new document whose texts are compared, in one change. */
  textPairs: 1600,
  frontMatterChars: 64 * 1024,
  configBytes: 1024 * 1024,
  yamlAliases: 100,
  /** The greatest depth of nested block quotes and lists, and of brackets in YAML. */
  nesting: 100,
  /** remark takes quadratic time on some input, so it gets only short passages, up to a total for each file. */
  remarkPassageChars: 4000,
  remarkFileChars: 200_000,
  /** The site shows a record as plain text if it is longer than this, or renders to more elements. */
  pageChars: 1_000_000,
  pageElements: 100_000,
  repeatedCells: 5000,
  diagramChars: 50_000,
  diagramSeconds: 5,
  /** Syntax highlighting takes quadratic time on some input, so it is limited per code block and per page. */
  colouredBlockChars: 10_000,
  colouredPageChars: 100_000,
} as const;
