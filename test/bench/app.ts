import { setTimeout as sleep } from 'node:timers/promises';
import { _electron } from 'playwright-core';
import type { ArgumentsOf, Bridge, RequestName, ResultOf } from '../../shared/channels.ts';
import { windowLaunchOptions } from '../support/launch.ts';

declare global {
  interface Window {
    mailsift: Bridge;
  }
}

const PATIENCE_MS = 600_000;

export async function until(holds: () => Promise<boolean>, intervalMs: number): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error('The window did not get there in time.');
    await sleep(intervalMs);
  }
}

/** The real window on a data folder, under Playwright. */
export async function openApp(home: string, flags: string[] = []) {
  const options = await windowLaunchOptions(home, { LANGUAGE: 'en_US', LANG: 'en_US.UTF-8' });
  const electron = await _electron.launch({ ...options, args: [...options.args, ...flags] });
  const page = await electron.firstWindow();
  await page.waitForFunction(() => 'mailsift' in window, null, { polling: 20 });

  async function request<Name extends RequestName>(
    name: Name,
    ...args: ArgumentsOf<Name>
  ): Promise<ResultOf<Name>> {
    const reply = await page.evaluate(`window.mailsift.request(...${JSON.stringify([name, ...args])})`);
    const { value, problem } = reply as { value: ResultOf<Name>; problem?: { message: string } };
    if (problem) throw new Error(problem.message);
    return value;
  }

  /** All the ids that a search finds are given only once all stored mail is in its index. */
  const indexed = () => request('listIds', { view: 'unsure', accountId: null, search: 'x' });
  return { electron, page, request, indexed };
}

export type App = Awaited<ReturnType<typeof openApp>>;
