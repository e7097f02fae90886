import { EventEmitter } from 'node:events';
import type { EngineEvents } from '../../shared/channels.ts';
import { Problem } from '../../shared/problem.ts';
import { openEngine, openSampleEngine, type Engine } from '../engine/engine.ts';

/** Holds the person's engine and, while they are being shown, the sample mailboxes' own. */
export class EngineHost {
  readonly events = new EventEmitter<EngineEvents>();
  readonly #openBrowser: (url: string) => Promise<void>;
  #sorting = false;
  #isAttended = false;
  #real: Promise<Engine> | null = null;
  #sample: ReturnType<typeof openSampleEngine> | null = null;

  constructor(openBrowser: (url: string) => Promise<void>) {
    this.#openBrowser = openBrowser;
  }

  /** A failure to open is not kept, so asking again tries again. */
  real(): Promise<Engine> {
    this.#real ??= this.#start(openEngine({ openBrowser: this.#openBrowser })).catch((error: unknown) => {
      this.#real = null;
      throw error;
    });
    return this.#real;
  }

  /** Lets the person's engine sync, now or whenever it can be opened. */
  async startSorting(): Promise<void> {
    if (this.#sorting) return;
    this.#sorting = true;
    await this.real().then(
      (engine) => engine.watch(),
      () => {},
    );
    // Whoever listens learns from its next request whether the engine runs.
    this.events.emit('changed');
  }

  attend(isAttended: boolean): void {
    this.#isAttended = isAttended;
    for (const opening of [this.#real, this.#sample])
      opening?.then((engine) => engine.attend(isAttended)).catch(() => {});
  }

  shown(): Promise<Engine> {
    return this.#sample ?? this.real();
  }

  /** For requests that would carry the samples into real data, or real data into the samples. */
  refuseInSample(): void {
    if (this.#sample) throw new Problem('bad-input/in-sample');
  }

  async openSample(): Promise<void> {
    const { language, theme } = (await (await this.real()).requests.overview()).settings;
    this.#sample ??= this.#start(openSampleEngine()).catch((error: unknown) => {
      this.#sample = null;
      throw error;
    });
    const sample = await this.#sample;
    await sample.requests.updateSettings({ language, theme });
    sample.watch();
  }

  async floodSample(): Promise<void> {
    (await this.#sample)?.deliverFlood();
  }

  async closeSample(): Promise<void> {
    const sample = this.#sample;
    this.#sample = null;
    await (await sample)?.close();
    this.events.emit('changed');
  }

  async close(): Promise<void> {
    this.#sorting = true; // So that a late call does not start a closed engine.
    await Promise.allSettled([this.#real, this.#sample].map(async (engine) => (await engine)?.close()));
  }

  async #start<Opened extends Engine>(opening: Promise<Opened>): Promise<Opened> {
    const engine = await opening;
    engine.events.on('changed', () => this.events.emit('changed'));
    engine.events.on('training', (progress) => this.events.emit('training', progress));
    engine.attend(this.#isAttended);
    if (this.#sorting) engine.watch();
    return engine;
  }
}
