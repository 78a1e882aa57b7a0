/** The text between the start and the end of a range. */
export function textOf(text, { line, column, endLine, endColumn }) {
  const lines = text.split(/(?<=\n|\r(?!\n))/);
  const offsetOf = (row, place) => lines.slice(0, row - 1).join('').length + place - 1;
  return text.slice(offsetOf(line, column), offsetOf(endLine, endColumn));
}
