import { counted, described, type Findings, times } from '../figures.ts';
import type { Rig } from '../rig.ts';

const [FEW, MANY] = [5, 50];

export async function* accounts(rig: Rig): Findings {
  const each = Math.ceil(rig.messages / 10);
  const addresses: string[] = [];
  for (let number = 0; number < MANY; number++) addresses.push(await rig.mailbox(`person${number}`, each));
  const few = await rig.mailsift(await rig.home(addresses.slice(0, FEW)), ['sync']);
  const many = await rig.mailsift(await rig.home(addresses), ['sync']);
  const [time, memory] = [many.ms / few.ms, many.peakBytes / few.peakBytes];
  yield {
    work: `First sync of ${MANY} accounts against ${FEW}, with the same ${counted(each)} messages in each`,
    figure: `${described(many)} against ${described(few)}; ${times(time)} the time, ${times(memory)} the memory`,
    target: '12 times',
    met: time <= 12 && memory <= 12,
  };
}
