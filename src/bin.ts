#!/usr/bin/env node
import { tryEarlyExit } from './cli/early-exit.js';
import { main } from './cli/main.js';

const [, bin = '', ...typed] = process.argv;
// A hook file that was saved with CRLF line ends passes `pre-commit\r` as the argument.
const args = typed.map((arg) => arg.replace(/\r$/, ''));
const { env } = process;

const { canLeave, staged } = tryEarlyExit(args, env);
if (!canLeave) void main({ args, bin, env, cwd: process.cwd(), staged });
