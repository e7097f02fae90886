import { app, nativeTheme, Notification } from 'electron';
import type { Overview } from '../../shared/channels.ts';
import { countToReview } from '../../shared/overview.ts';
import { reportOf } from '../../shared/problem.ts';
import type { Settings } from '../../shared/settings.ts';
import { setLanguage } from '../../shared/text/index.ts';
import type { EngineHost } from './engine-host.ts';
import { setStartAtLogin } from './login-item.ts';
import type { MainWindow } from './main-window.ts';
import { installMenu } from './menu.ts';
import { NoticePolicy, statusLine, type Notice } from './notice-policy.ts';
import { builtFile } from './paths.ts';
import { openTray } from './tray.ts';

/** Some notices fall due with time alone. */
const NOTICE_CHECK_MS = 5 * 60_000;

/** Keeps the theme, menu, tray, login item and notifications in step with the engine. */
export class Desktop {
  readonly #window: MainWindow;
  readonly #host: EngineHost;
  readonly #notices: NoticePolicy;
  readonly #tray: ReturnType<typeof openTray>;
  #language: string | undefined;
  #startAtLogin: boolean | undefined;
  /** A notification that is garbage collected forgets its click handler. */
  readonly #showing = new Set<Notification>();

  constructor(window: MainWindow, host: EngineHost) {
    this.#window = window;
    this.#host = host;
    this.#notices = new NoticePolicy(window.memory);
    this.#speak('system');
    this.#tray = openTray(window);
    setInterval(() => void this.refresh(), NOTICE_CHECK_MS);
  }

  async refresh(): Promise<void> {
    if (this.#window.isQuitting) return;
    try {
      const overview = await (await this.#host.shown()).requests.overview();
      nativeTheme.themeSource = overview.settings.theme;
      this.#speak(overview.settings.language);
      if (!overview.sample) await this.#reflect(overview);
    } catch (error) {
      const notice = this.#notices.forFailure(reportOf(error));
      if (notice) this.#notify(notice);
    }
  }

  #speak(setting: Settings['language']): void {
    const language = setLanguage(setting, app.getLocale());
    if (language !== this.#language) installMenu(this.#window);
    this.#language = language;
  }

  async #reflect(overview: Overview): Promise<void> {
    const { theme, startAtLogin } = overview.settings;
    this.#window.memory.remember({ theme });
    // Only a change is applied: the person may also have removed the item in the system's own settings.
    if (this.#startAtLogin === !startAtLogin) setStartAtLogin(startAtLogin);
    this.#startAtLogin = startAtLogin;

    const watching = this.#window.native?.isFocused() ?? false;
    for (const notice of this.#notices.due(overview, Date.now(), watching)) this.#notify(notice);
    (await this.#tray)?.update(countToReview(overview), statusLine(overview));
  }

  #notify(notice: Notice): void {
    const notification = new Notification({ ...notice, icon: builtFile('icons', 'icon.png') });
    this.#showing.add(notification);
    notification.on('click', () => this.#window.show());
    notification.on('close', () => this.#showing.delete(notification));
    notification.show();
  }
}
