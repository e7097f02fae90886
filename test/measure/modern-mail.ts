// Real mail of today, whose two classes were collected with different headers, made fit to mix.
import { readFileSync } from 'node:fs';
import { readIndex } from '../../main/lab/corpus-index.ts';
import { envelopeOf } from '../../main/lab/today/compose.ts';
import { newSender } from '../../main/lab/today/senders.ts';
import { diceOf } from '../../main/lab/today/wording.ts';
import { domainOf, organisationOf } from '../../main/mail/domains.ts';
import { splitHeaderBlock } from '../../main/mail/header-block.ts';
import { parseMail } from '../../main/mail/parse-mail.ts';

const KEPT_HEADERS = /^(subject|mime-version|content-type|content-transfer-encoding)$/;

/**
 * Each message with its own subject and body, and the travel headers of the model-written corpus. Good mail
 * keeps its From line, and `firm` names its sender. Spam gets a new sender each time.
 */
export async function withSameHeaders(corpus) {
  const dice = diceOf(1);
  const mail = [];
  for (const { label, path } of await readIndex(corpus)) {
    const original = readFileSync(path);
    const { fromName, fromAddress } = (await parseMail(original)).summary;
    const madeUp = newSender({ kind: dice.pick(['personal', 'bulk']), language: 'en' }, dice);
    const sender =
      label === 'good' && fromAddress ? { ...madeUp, name: fromName, address: fromAddress } : madeUp;
    const { headers, body } = splitHeaderBlock(original.toString('latin1').replaceAll('\r\n', '\n'));
    const kept = headers.filter(([name]) => KEPT_HEADERS.test(name)).map((header) => header.join(':'));
    const source = Buffer.concat([
      Buffer.from(`${envelopeOf(sender, dice).join('\n')}\n`),
      Buffer.from(`${kept.join('\n')}\n\n${body}`, 'latin1'),
    ]);
    mail.push({ label, source, firm: organisationOf(domainOf(sender.address)).split('.')[0] });
  }
  return mail;
}
