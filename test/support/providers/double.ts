import { onTestFinished } from 'vitest';
import { connectImap } from '../../../main/imap/imap-server.ts';
import { letter, startMailsift, startServer } from '../syncing.ts';
import { imitate } from './quirks.ts';
import { PROVIDER_RECORDS } from './records.ts';

/** A message as the provider would store it, having found `spf`. */
function received(record, subject, spf) {
  const source = letter(subject);
  const { above, below = '' } = record.results(spf, /^From: (.*)/.exec(source)[1]);
  return above + source.replace('\n\n', `\n${below}\n`);
}

/** Dovecot in a provider's guise, and an account on it under the provider's name, which is never looked up. */
export async function startDouble(name) {
  const record = PROVIDER_RECORDS[name];
  const server = await startServer('full', {
    capability: record.capabilities,
    folders: record.folders,
    extraConfig: 'namespace inbox {\nseparator = /\n}',
  });
  const mailsift = await startMailsift({
    connect: (settings, secret) => connectImap({ ...settings, host: server.host }, secret),
  });
  onTestFinished(() => mailsift.stop().then(server.stop));
  server.path = (folder) => record.roles[folder.toLowerCase()] ?? folder;
  imitate(server, record.quirks);
  const account = await mailsift.connect(server, undefined, { host: record.host });
  account.deliver = async (folder, subject, { spf = 'pass', ...options } = {}) => {
    const source = received(record, subject, spf);
    if (record.allMail && folder === 'INBOX') await account.other.deliver(record.allMail, source, options);
    return account.other.deliver(server.path(folder), source, options);
  };
  return { record, server, mailsift, account, other: account.other };
}
