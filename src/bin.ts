#!/usr/bin/env node
import { tryEarlyExit } from './cli/early-exit.js';
import { main } from './cli/main.js';

const [, bin = '', ...typed] = process.argv;
// A hook file saved with CRLF passes `pre-commit\r`.
const args = typed.map((arg) => arg.replace(/\r$/, ''));
const { env } = process;

const { canLeave, staged } = tryEarlyExit(args, env);
if (!canLeave) void main({ args, bin, env, cwd: process.cwd(), staged });
