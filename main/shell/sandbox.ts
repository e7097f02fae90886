import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { app, type Session, type WebContents } from 'electron';
import { builtFile } from './paths.ts';

/** Chromium has no host to reach. The engine's connections use Node's resolver, which this leaves alone. */
export function forbidNameLookups(): void {
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
}

function isOwnFile(url: string): boolean {
  try {
    return fileURLToPath(url).startsWith(builtFile() + sep);
  } catch {
    return false; // Not a local file at all.
  }
}

/** Lets the page load its own files and nothing else, whatever gets past the sanitiser and content policy. */
export function confineSession(session: Session): void {
  session.webRequest.onBeforeRequest(({ url }, answer) => answer({ cancel: !isOwnFile(url) }));
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  // With any language set, Chromium downloads its dictionary even though spell checking is off.
  session.setSpellCheckerLanguages([]);
  session.on('will-download', (event) => event.preventDefault());
}

/** Keeps the page from opening another, or going anywhere. */
export function confine(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('will-frame-navigate', (event) => {
    if (event.url !== 'about:srcdoc') event.preventDefault();
  });
}
