import { runInNewContext } from 'node:vm';
import { causeOf, codeOf } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Diagram, Drawing } from '../../site/body/diagrams.js';
import { prepareGraphviz } from './graphviz.js';
import { prepareMermaid } from './mermaid.js';

/** A short diagram can ask for a layout that takes hours. Node's timeout stops that, also inside WebAssembly. */
function inTime(draw: () => string): string {
  return runInNewContext('draw()', { draw }, { timeout: LIMITS.diagramSeconds * 1000 });
}

/** For the errors whose own message speaks to a programmer. */
const OWN_WORDS: Record<string, string> = {
  ERR_SCRIPT_EXECUTION_TIMEOUT: `its layout takes more than ${LIMITS.diagramSeconds} seconds`,
  UNSUPPORTED_DIAGRAM: 'its first line names no kind of diagram that is drawn here, such as "flowchart"',
};

/** Graphviz would draw only the first. */
const SECOND_GRAPH = /\}[\s;]{0,99}(?:strict\s+)?(?:di)?graph\b[^{}[\];=]{0,200}\{/i;

export async function drawDiagram({ language, source }: Diagram, withDark: boolean): Promise<Drawing> {
  if (source.length > LIMITS.diagramChars) return { error: `it is longer than ${LIMITS.diagramChars} characters` };
  if (language === 'Graphviz' && SECOND_GRAPH.test(source))
    return { error: 'it holds more than one graph; give each a block of its own' };
  try {
    if (language === 'Graphviz') return { svg: inTime(await prepareGraphviz(source)) };
    const svg = inTime(await prepareMermaid(source, false));
    return { svg, darkSvg: withDark ? inTime(await prepareMermaid(source, true)) : undefined };
  } catch (error) {
    return { error: OWN_WORDS[codeOf(error) ?? ''] ?? causeOf(error) };
  }
}
