import { basename, resolve } from 'node:path';
import { counted, described, type Findings } from '../figures.ts';
import { sideBySide } from '../programs.ts';
import type { Rig } from '../rig.ts';

const ENRON_RATE = 2000;

export async function* evaluation(rig: Rig): Findings {
  for (const corpus of rig.corpora) {
    const name = basename(resolve(corpus));
    const [run] = await sideBySide(rig.runs, () => rig.mailsift(rig.folder(), ['eval', corpus, '--json']));
    const rate = (1000 * (JSON.parse(run.stdout) as { messages: number }).messages) / run.ms;
    yield {
      work: `Online eval of ${name}`,
      figure: `${counted(rate)} messages a second, ${described(run)}`,
      ...(name === 'enron' && { target: `${counted(ENRON_RATE)} a second`, met: rate >= ENRON_RATE }),
    };
  }
}
