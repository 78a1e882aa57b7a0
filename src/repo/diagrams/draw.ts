import { runInNewContext } from 'node:vm';
import { causeOf, codeOf } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Diagram, Drawing } from '../../site/body/diagrams.js';
import { prepareGraphviz } from './graphviz.js';
import { prepareMermaid } from './mermaid.js';

/**
 * Runs `draw` with a time limit, since even a short diagram can take hours to lay out. Node's `vm` timeout also stops
 * WebAssembly code.
 */
function withTimeLimit(draw: () => string): string {
  return runInNewContext('draw()', { draw }, { timeout: LIMITS.diagramSeconds * 1000 });
}

/** Messages for users, by error code. They replace error messages that are written for programmers. */
const USER_MESSAGES: Record<string, string> = {
  ERR_SCRIPT_EXECUTION_TIMEOUT: `its layout takes more than ${LIMITS.diagramSeconds} seconds`,
  UNSUPPORTED_DIAGRAM: 'its first line does not name a supported kind of diagram, such as "flowchart"',
};

/** Matches the start of a second graph in one block. Graphviz would draw only the first. */
const SECOND_GRAPH = /\}[\s;]{0,99}(?:strict\s+)?(?:di)?graph\b[^{}[\];=]{0,200}\{/i;

export async function drawDiagram({ language, source }: Diagram, withDark: boolean): Promise<Drawing> {
  if (source.length > LIMITS.diagramChars) return { error: `it is longer than ${LIMITS.diagramChars} characters` };
  if (language === 'Graphviz' && SECOND_GRAPH.test(source))
    return { error: 'it contains more than one graph; give each a block of its own' };
  try {
    if (language === 'Graphviz') return { svg: withTimeLimit(await prepareGraphviz(source)) };
    const svg = withTimeLimit(await prepareMermaid(source, false));
    return { svg, darkSvg: withDark ? withTimeLimit(await prepareMermaid(source, true)) : undefined };
  } catch (error) {
    return { error: USER_MESSAGES[codeOf(error) ?? ''] ?? causeOf(error) };
  }
}
