import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { tokenise } from '../../../main/mail/tokens/tokenise.ts';
import { SECTION_COUNT } from '../../../shared/features.ts';
import { ELECTRON } from '../../support/launch.ts';
import { compared, counted, type Findings } from '../figures.ts';
import { copiesOf } from '../mail.ts';
import { type Run, sideBySide, timed } from '../programs.ts';
import { AS_NODE, type Rig } from '../rig.ts';

const objectiveOf = ({ stdout }: Run) => Number(/Objective value = (\S+)/.exec(stdout)?.[1]);

/** Mailsift's own features of each message, at unit length, in LIBSVM's text format. */
async function writeVectors(rig: Rig, path: string): Promise<void> {
  for (const { spam, source } of copiesOf(rig.corpus, rig.messages)) {
    const slots = tokenise((await parseMail(source)).digest, 'none')
      .slice(SECTION_COUNT)
      .sort();
    const value = (1 / Math.sqrt(slots.length)).toPrecision(5);
    appendFileSync(
      path,
      `${[spam ? '1' : '-1', ...Array.from(slots, (slot) => `${slot + 1}:${value}`)].join(' ')}\n`,
    );
  }
}

export async function* svm(rig: Rig): Findings {
  const cwd = rig.folder();
  await writeVectors(rig, join(cwd, 'vectors'));
  // Built beforehand, as the app is.
  const [source, trainer] = [join(import.meta.dirname, '..', 'train-svm.ts'), join(cwd, 'trainer.mjs')];
  await build({ entryPoints: [source], outfile: trainer, bundle: true, platform: 'node', format: 'esm' });
  const [ours, theirs] = await sideBySide(
    rig.runs,
    () => timed([ELECTRON, trainer, 'vectors', 'weights'], { cwd, env: AS_NODE }),
    () => timed(['liblinear-train', '-s', '3', '-c', '1', '-e', '0.1', 'vectors', 'model'], { cwd }),
  );
  yield compared(`Loading ${counted(rig.messages)} vectors and training`, ours, 'liblinear-train', theirs, 2);
  yield { work: 'Dual objective', figure: `${objectiveOf(ours)}; liblinear-train ${objectiveOf(theirs)}` };
}
