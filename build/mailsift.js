#!/usr/bin/env node
// The `mailsift` command: the window with no arguments, otherwise the command line.
import { openWindow, runCommand } from './launcher/launch.js';
import { reportFailure } from './launcher/processes.js';

const [command] = process.argv.slice(2);
try {
  await (command === undefined ? openWindow([]) : runCommand());
} catch (error) {
  reportFailure(error);
  // A message on its way to a mailbox must come out whole even when Mailsift cannot start.
  if (command === 'filter') process.stdin.pipe(process.stdout);
}
