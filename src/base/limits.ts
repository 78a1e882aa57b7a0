/** Bounds on input, all far above what real logs hold. docs/performance.md says what happens past each. */
export const LIMITS = {
  recordBytes: 10 * 1024 * 1024,
  /** Paragraphs, headings and list items. */
  recordBlocks: 300_000,
  /** Brackets, pipes, backticks, tags and colons: each may cost an object. */
  recordMarks: 300_000,
  recordVerbs: 20_000,
  records: 100_000,
  /** A larger file outside the logs is data, and is not read for citations or patterns. */
  sourceBytes: 1024 * 1024,
  /** Suggestions draw on so much of a file, of history, and of a commit's message. */
  comparedChars: 60_000,
  commits: 20_000,
  messageChars: 10_000,
  /** The paths that one record names, and the patterns that it enforces. */
  recordPaths: 2000,
  recordPatterns: 200,
  patternChars: 1000,
  /** Deleted records times new documents, in one change. Each pair costs a comparison of two texts. */
  textPairs: 1600,
  frontMatterChars: 64 * 1024,
  configBytes: 1024 * 1024,
  yamlAliases: 100,
  /** Block quotes and lists inside one another, and brackets in YAML. */
  nesting: 100,
  /** remark is quadratic on some input, so it gets short passages, and only so much of each file. */
  remarkPassageChars: 4000,
  remarkFileChars: 200_000,
  /** A longer record, or one that makes more elements, is plain text on the site. */
  pageChars: 1_000_000,
  pageElements: 100_000,
  repeatedCells: 5000,
  diagramChars: 50_000,
  diagramSeconds: 5,
  /** Colouring code is quadratic on some input. */
  colouredBlockChars: 10_000,
  colouredPageChars: 100_000,
} as const;
