import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { Digest, UnreadableCause } from '../../../shared/mail.ts';
import { plain, print, printJson } from '../output.ts';
import { fail, wholeNumber, withEngine } from '../session.ts';

export const UNREADABLE: Record<UnreadableCause, string> = {
  'no-headers': 'it has no mail headers',
  'only-headers': 'its headers fill all that is read of it',
  'too-many-parts': 'it has too many parts',
  'nested-too-deep': 'it is nested too deep',
  'wrong-charset': 'its text is not in the charset that it names',
  'parser-failed': 'it stopped the parser',
};

interface Stored {
  subject: string;
  fromName: string;
  fromAddress: string;
  unreadable: boolean;
  whyUnreadable?: UnreadableCause;
}

function readingOf(stored: Stored, json: string) {
  const { subject, text, hiddenText, links, attachments } = JSON.parse(json) as Digest;
  const { fromAddress: from, fromName, unreadable, whyUnreadable } = stored;
  const reading = { from, fromName, subject: unreadable ? stored.subject : subject, text, hiddenText };
  return { ...reading, links, attachments, unreadable, whyUnreadable };
}

function printReading(reading: ReturnType<typeof readingOf>): void {
  const { from, fromName, subject, text, hiddenText, links, attachments, unreadable, whyUnreadable } =
    reading;
  const lines = [
    `From: ${fromName && from ? `${fromName} <${from}>` : from || fromName}`,
    `Subject: ${subject}`,
    ...(unreadable ? [`Unreadable: ${whyUnreadable ? UNREADABLE[whyUnreadable] : 'yes'}`] : []),
    ...attachments.map(({ name, type }) => `Attachment: ${name} (${type})`),
    ...links.map((link) => `Link: ${link}`),
    ...(hiddenText ? [`Hidden text: ${hiddenText}`] : []),
    ...(text ? ['', ...text.split('\n')] : []),
  ];
  print(lines.map(plain).join('\n'));
}

async function showFile(path: string, json: boolean): Promise<void> {
  const { startParser } = await import('../../engine/workers/parsing/parser.ts');
  const { parsedFiles } = await import('../../engine/workers/parsing/parsed-files.ts');
  const parser = startParser();
  try {
    for await (const batch of parsedFiles(parser, [path])) {
      for (const { file, index, ...result } of batch) {
        if ('error' in result) {
          fail(`${file}: ${result.error}`);
          continue;
        }
        const reading = readingOf(result.mail.summary, result.mail.digest);
        if (!json && index > 1) print('');
        if (json) printJson({ file, index, ...reading });
        else printReading(reading);
      }
    }
  } finally {
    await parser.close();
  }
}

async function showStored(id: number, json: boolean): Promise<void> {
  const content = await withEngine((engine) => engine.contentOf(id));
  const reading = readingOf({ ...content, unreadable: content.unreadable === 1 }, content.digest);
  if (json) printJson({ id, ...reading });
  else printReading(reading);
}

export function registerShow(program: Command): void {
  program
    .command('show')
    .description('Print what Mailsift reads of a message, or of each message in a file')
    .argument('<file|id>')
    .option('--json', 'one JSON object a message')
    .action((name: string, { json = false }: { json?: boolean }) =>
      /^\d+$/.test(name) && !existsSync(name)
        ? showStored(wholeNumber('A message id', name), json)
        : showFile(name, json),
    );
}
