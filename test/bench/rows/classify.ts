import { join } from 'node:path';
import { compared, counted, described, type Findings, twiceAsFast } from '../figures.ts';
import { bogofilter, bogofilterLearn } from '../peers.ts';
import { expectLines, sideBySide } from '../programs.ts';
import type { Rig } from '../rig.ts';

function trainedBogofilter(rig: Rig): Promise<string> {
  return rig.once('bogofilter', async () => {
    const [words, { cwd }] = [rig.folder(), await rig.files()];
    await bogofilterLearn(words, join(cwd, 'spam'), join(cwd, 'good'));
    return words;
  });
}

export async function* classify(rig: Rig): Findings {
  const [home, words, { cwd, names }] = [
    await rig.trainedHome(),
    await trainedBogofilter(rig),
    await rig.files(),
  ];
  const runs = await sideBySide(
    rig.runs,
    () => rig.mailsift(home, ['classify', ...names], { cwd }),
    () => bogofilter(words, ['-T', '-B', ...names], { cwd }),
    () => rig.mailsift(home, ['classify', '--json', ...names], { cwd }),
  );
  for (const run of runs) expectLines('A classifier', run, names.length);
  const [ours, theirs, withReasons] = runs;
  yield twiceAsFast(
    `Classifying ${counted(names.length)} files that both have learnt from`,
    ours,
    'bogofilter',
    theirs,
  );
  yield { work: 'The same with --json, which gives reasons', figure: described(withReasons) };
}

export async function* filter(rig: Rig): Findings {
  const [home, words, input] = [await rig.trainedHome(), await trainedBogofilter(rig), rig.corpus[0].source];
  const [ours, theirs] = await sideBySide(
    3 * rig.runs,
    () => rig.mailsift(home, ['filter'], { input }),
    () => bogofilter(words, ['-p'], { input }),
  );
  yield compared('Filtering one message', ours, 'bogofilter', theirs);
}
