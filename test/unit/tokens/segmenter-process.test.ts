import { fork } from 'node:child_process';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Segmenter } from '../../../main/engine/workers/segmenting/segmenter.ts';

vi.mock('node:child_process', { spy: true });

const TEXT = '南京市长江大桥';

function started() {
  const segmenter = new Segmenter();
  onTestFinished(() => segmenter.close());
  return segmenter;
}

const children = () =>
  fork.mock.results
    .map(({ value }) => value)
    .filter(({ exitCode, signalCode }) => exitCode === null && !signalCode);

test('answers each caller in turn, ends at rest but not during work, and starts again', async () => {
  const segmenter = started();
  const answers = Promise.all([segmenter.cut([TEXT, '发票']), segmenter.cut(['明天开会'])]);
  segmenter.rest(0);
  expect(await answers).toEqual([
    { lengths: [[3, 4], [2]], hasDictionary: true },
    { lengths: [[2, 2]], hasDictionary: true },
  ]);
  expect(children()).toHaveLength(1);
  segmenter.rest(0);
  await vi.waitFor(() => expect(children()).toEqual([]), 10_000);
  expect((await segmenter.cut([TEXT])).lengths).toEqual([[3, 4]]);
});

test('a process that dies fails only the callers that waited for it', async () => {
  const segmenter = started();
  const waiting = segmenter.cut([TEXT]);
  children().at(-1).kill('SIGKILL');
  await expect(waiting).rejects.toMatchObject({ code: 'worker-crashed' });
  expect((await segmenter.cut([TEXT])).lengths).toEqual([[3, 4]]);
});
