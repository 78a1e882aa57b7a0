#!/usr/bin/env node
import { main } from './cli/main.js';
import { canLeaveAtOnce } from './cli/quick-exit.js';

// A hook file saved with CRLF passes `pre-commit\r`.
const args = process.argv.slice(2).map((arg) => arg.replace(/\r$/, ''));

if (!canLeaveAtOnce(args)) void main(args);
