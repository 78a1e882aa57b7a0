/** Go's convention, which may stand below a licence. */
const GENERATED_GO = /^\/\/ Code generated .{0,200} DO NOT EDIT\.\r?$/m;

/** A field of a page's front matter. */
const GENERATED_FIELD = /^(?:auto[-_]?)?generated(?:[-_]?(?:by|from)(?::| = ") *\S|(?::| =) *true\b)/im;

/** A key of JSON, which has no comments. */
const GENERATED_KEY = /^\s*\{[^[]*"[_$]?generated[-_]?(?:by|from|at)"\s*:\s*"/i;

/** Generators say so in a comment among the first lines. */
export function saysGenerated(text: string): boolean {
  if (GENERATED_GO.test(text.slice(0, 4000))) return true;
  if (GENERATED_FIELD.test(text.slice(0, 600))) return true;
  const opening = text.slice(0, 600).split('\n', 6).join('\n');
  if (GENERATED_KEY.test(opening)) return true;
  return /@generated|^\W+(?:(?:this )?(?:file|code|page) (?:is |was |has been )?)?(?:auto(?:matically)?[- ]?)?generated\b|^\W+.*\bdo not (?:hand-)?edit(?:\W*$|[.!;:,]| [—–(-]| (?:this file|by hand|manually|directly|it)\b(?! without| unless))/im.test(
    opening,
  );
}
