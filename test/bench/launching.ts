import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ELECTRON, ROOT, SANDBOX_ARGS, startProgram } from '../support/launch.ts';
import { type Finding, median, milliseconds, times } from './figures.ts';
import type { Rig } from './rig.ts';

const EMPTY_APP = `const { app, BrowserWindow, Menu } = require('electron');
app.setPath('userData', __dirname);
Menu.setApplicationMenu(null);
app.whenReady().then(() => new BrowserWindow({ width: 1280, height: 820 }).loadFile('index.html'));`;

/** Playwright's own start would be counted on both sides and flatter the ratio, so a probe does the timing. */
async function timeToDraw(app: string, selector: string, home: string): Promise<number> {
  const args = ['--require', join(import.meta.dirname, 'launch-probe.cjs'), app, ...SANDBOX_ARGS];
  const env = { SELECTOR: selector, NODE_COMPILE_CACHE: join(home, 'compiled') };
  const startedAt = Date.now();
  const { stdout, stderr } = await startProgram(ELECTRON, args, { home, env }).result;
  const drawnAt = /drawn at (\d+)/.exec(stdout)?.[1];
  if (!drawnAt) throw new Error(`The window was not drawn: ${stderr}`);
  return Number(drawnAt) - startedAt;
}

export async function launching(rig: Rig, home: string): Promise<Finding> {
  const empty = rig.folder();
  writeFileSync(join(empty, 'package.json'), '{ "main": "main.cjs" }');
  writeFileSync(join(empty, 'main.cjs'), EMPTY_APP);
  writeFileSync(join(empty, 'index.html'), '<!doctype html><p>Empty</p>');
  const [ours, theirs]: number[][] = [[], []];
  for (let run = 0; run < 2 * rig.runs + 1; run++) {
    ours.push(await timeToDraw(ROOT, '[role=row]', home));
    theirs.push(await timeToDraw(empty, 'p', empty));
  }
  const ratio = median(ours) / median(theirs);
  return {
    work: 'From launch to the Inbox list',
    figure: `${milliseconds(median(ours))}; an empty window ${milliseconds(median(theirs))}; ${times(ratio)} as long`,
    target: '1.5 times',
    met: ratio <= 1.5,
  };
}
