/** A code fence, a block delimiter line, or the start or end of a comment or of a verbatim block. */
const ENCLOSING_MARK =
  /`{3,}|~{3,}|^(?:-{4,}|\.{4,}|\/{4,}|\+{4,})|<!--|-->|<%|%>|\{\/\*|\*\/\}|<\/?(?:pre|code|script|style)\b/gm;

/**
 * Lists the marks, of any markup, that can turn text far below them into code or a comment. This is a quick scan that
 * does not parse the text.
 */
export function enclosingMarksIn(text: string): string {
  return text.match(ENCLOSING_MARK)?.join(' ') ?? '';
}
