import { resolve } from 'node:path';
import { isatty } from 'node:tty';
import { openSessionQueue } from '../engine/session.js';
import { serve } from '../mcp/server.js';
import { limitHeapGrowth } from './memory.js';
import type { Handler } from './terminal.js';

/** Starts the MCP server and returns at once. The process keeps running for as long as stdin is open. */
export const mcpCommand: Handler<{ cwd?: string }> = async (terminal, dirs, { cwd = '.' }) => {
  const queue = openSessionQueue(resolve(terminal.cwd, cwd), terminal.env, dirs);
  if (isatty(0))
    terminal.say('this is a server for a coding agent to start, and it now waits for one (Ctrl-C ends it)');
  limitHeapGrowth();
  serve(queue, terminal.interrupt, (fault) => terminal.tell('error', fault));
  return 0;
};
