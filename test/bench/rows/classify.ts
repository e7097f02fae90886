import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ELECTRON } from '../../support/launch.ts';
import { compared, described, type Findings, seconds, times } from '../figures.ts';
import { bogofilter, bogofilterLearn } from '../peers.ts';
import { expectLines, sideBySide, timed } from '../programs.ts';
import { AS_NODE, type Rig, type Sample } from '../rig.ts';

function trainedBogofilter(rig: Rig, sample: Sample): Promise<string> {
  return rig.once(`bogofilter ${sample.address}`, async () => {
    const [words, { cwd }] = [rig.folder(), await rig.files(sample)];
    await bogofilterLearn(words, join(cwd, 'spam'), join(cwd, 'good'));
    return words;
  });
}

async function* classifying(rig: Rig, sample: Sample, least: number): Findings {
  const [home, words] = [await rig.trainedHome(sample.address), await trainedBogofilter(rig, sample)];
  const { cwd, names } = await rig.files(sample);
  const runs = await sideBySide(
    rig.runs,
    () => rig.mailsift(home, ['classify', ...names], { cwd }),
    () => bogofilter(words, ['-T', '-B', ...names], { cwd }),
    () => rig.mailsift(home, ['classify', '--json', ...names], { cwd }),
  );
  for (const run of runs) expectLines('A classifier', run, names.length);
  const [ours, theirs, withReasons] = runs;
  yield compared(`Classifying files of ${sample.title}`, ours, 'bogofilter', theirs, least);
  yield {
    work: 'The same with --json, which gives reasons',
    figure: `${described(withReasons)}, ${times(withReasons.ms / ours.ms)} as long`,
    target: '1.3 times',
    met: withReasons.ms <= 1.3 * ours.ms,
  };
  const { firstOutputMs } = withReasons;
  yield { work: 'Its first line', figure: seconds(firstOutputMs), target: '1 s', met: firstOutputMs <= 1000 };
}

export async function* classify(rig: Rig): Findings {
  for (const [kind, least] of [
    [undefined, 2],
    ['English', 2],
    ['Chinese', 1],
  ] as const) {
    const sample = await rig.sample(kind);
    if (sample) yield* classifying(rig, sample, least);
  }
}

export async function* filter(rig: Rig): Findings {
  const [home, words] = [await rig.trainedHome(), await trainedBogofilter(rig, (await rig.sample())!)];
  const [input, empty] = [rig.corpus[0].source, join(rig.folder(), 'empty.js')];
  writeFileSync(empty, '');
  const [ours, theirs, start] = await sideBySide(
    5 * rig.runs,
    () => rig.mailsift(home, ['filter'], { input }),
    () => bogofilter(words, ['-p'], { input }),
    () => timed([ELECTRON, empty], { env: AS_NODE }),
  );
  yield compared('Filtering one message', ours, 'bogofilter', theirs);
  yield {
    work: 'The same beside an empty start of the runtime',
    figure: `${described(start)}; ${times(ours.ms / start.ms)} as long`,
    target: '3 times',
    met: ours.ms <= 3 * start.ms,
  };
}
