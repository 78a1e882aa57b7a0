/** Go's standard comment for generated code. It may come after a long licence header. */
const GENERATED_GO = /^\/\/ Code generated .{0,200} DO NOT EDIT\.\r?$/m;

/** A front matter field such as `generated: true` or `generated_by: tool`. */
const GENERATED_FIELD = /^(?:auto[-_]?)?generated(?:[-_]?(?:by|from)(?::| = ") *\S|(?::| =) *true\b)/im;

/** A JSON key such as `"generatedBy"`. Generators use a key because JSON has no comments. */
const GENERATED_KEY = /^\s*\{[^[]*"[_$]?generated[-_]?(?:by|from|at)"\s*:\s*"/i;

/** A comment such as "@generated", "This file was auto-generated" or "Do not edit". */
const GENERATED_COMMENT =
  /@generated|^\W+(?:(?:this )?(?:file|code|page) (?:is |was |has been )?)?(?:auto(?:matically)?[- ]?)?generated\b|^\W+.*\bdo not (?:hand-)?edit(?:\W*$|[.!;:,]| [—–(-]| (?:this file|by hand|manually|directly|it)\b(?! without| unless))/im;

/** True if the start of the file says that a tool generated it. */
export function saysGenerated(text: string): boolean {
  if (GENERATED_GO.test(text.slice(0, 4000))) return true;
  if (GENERATED_FIELD.test(text.slice(0, 600))) return true;
  const opening = text.slice(0, 600).split('\n', 6).join('\n');
  if (GENERATED_KEY.test(opening)) return true;
  return GENERATED_COMMENT.test(opening);
}
