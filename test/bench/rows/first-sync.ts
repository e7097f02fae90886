import { byteString } from '../../../main/mail/canonical.ts';
import { parseMail } from '../../../main/mail/parse-mail.ts';
import { compared, counted, type Findings, twiceAsFast } from '../figures.ts';
import type { Letter } from '../mail.ts';
import { peersFirstSync } from '../peers.ts';
import { type Cost, expectLines, sideBySide } from '../programs.ts';
import type { Rig } from '../rig.ts';

const PEERS = 'mbsync and bogofilter';
const HEAVY = 'heavy HTML';
const HEAVY_BYTES = 20_000;

async function firstSyncs(rig: Rig, address: string, count: number, runs: number): Promise<Cost[]> {
  async function ours(): Promise<Cost> {
    const home = await rig.home([address]);
    const cost = await rig.mailsift(home, ['sync']);
    expectLines('mailsift list', await rig.mailsift(home, ['list', '--json']), count);
    return cost;
  }
  return sideBySide(runs, ours, () => peersFirstSync(rig, address, count));
}

export async function* sync(rig: Rig): Findings {
  const [ours, theirs] = await firstSyncs(rig, await rig.ordinaryMailbox(), rig.messages, rig.runs);
  yield twiceAsFast(`First sync of ${counted(rig.messages)} messages`, ours, PEERS, theirs);
}

async function kindOf({ source }: Letter): Promise<string> {
  if (source.length > HEAVY_BYTES && /content-type: *text\/html/i.test(byteString(source))) return HEAVY;
  return /\p{sc=Han}{4}/u.test((await parseMail(source)).digest.text) ? 'Chinese' : 'English';
}

export async function* kinds(rig: Rig): Findings {
  const found: string[] = [];
  for (const letter of rig.corpus) found.push(await kindOf(letter));
  for (const [kind, letters] of Map.groupBy(rig.corpus, (_, at) => found[at])) {
    const count = kind === HEAVY ? Math.ceil(rig.messages / 5) : rig.messages;
    const address = await rig.mailbox(kind.replace(' ', '-').toLowerCase(), count, letters);
    const [ours, theirs] = await firstSyncs(rig, address, count, 1);
    const work = `First sync of ${counted(count)} ${kind} messages (${counted(letters.length)} different)`;
    yield compared(work, ours, PEERS, theirs);
  }
}
