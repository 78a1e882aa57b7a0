/** A fence or a delimiter line, and what opens or closes a comment or a block that is shown as it is written. */
const ENCLOSING_MARK =
  /`{3,}|~{3,}|^(?:-{4,}|\.{4,}|\/{4,}|\+{4,})|<!--|-->|<%|%>|\{\/\*|\*\/\}|<\/?(?:pre|code|script|style)\b/gm;

/** The marks of a page, in any markup, that can make text far below them an example or a comment. It is not parsed for this. */
export function enclosingMarksIn(text: string): string {
  return text.match(ENCLOSING_MARK)?.join(' ') ?? '';
}
