import { ipcMain, type WebContents } from 'electron';
import { eventChannel, REQUEST_CHANNEL, type Reply, type WindowEvents } from '../../shared/channels.ts';

export type Answer = (name: unknown, request: unknown) => Promise<Reply<unknown>>;

/** Answers the page itself, and neither the frame that shows a message nor any other window. */
export function answerRequests(page: () => WebContents | undefined, answer: Answer): void {
  ipcMain.handle(REQUEST_CHANNEL, (event, name: unknown, request: unknown) => {
    if (event.senderFrame !== page()?.mainFrame)
      throw new Error('Only the Mailsift window may make requests.');
    return answer(name, request);
  });
}

export function sendEvent<Name extends keyof WindowEvents>(
  contents: WebContents,
  name: Name,
  event: WindowEvents[Name],
): void {
  contents.send(eventChannel(name), ...event);
}
