import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writevSync,
} from 'node:fs';
import { join } from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import type { Model } from '../../classifier/model.ts';
import { decodeModel, encodeModel } from './model-format.ts';

const NAME = 'model.bin';
/** A draft this old was left by a process that died while saving. */
const ABANDONED_AFTER_MS = 60_000;

/** The saved model in a folder. It needs no flush to disk: a damaged one is noticed, and learnt again. */
export class ModelFile {
  private readonly folder: string;
  private readonly path: string;
  /** Held open until the examples are read, so that they match even if another process saves meanwhile. */
  private descriptor: number | null = null;

  constructor(folder: string) {
    this.folder = folder;
    this.path = join(folder, NAME);
  }

  /** Null if the model is missing, damaged or outdated. */
  open(): { model: Model; revision: number; loadExamples: () => void } | null {
    this.close();
    if (!existsSync(this.path)) return null;
    const descriptor = (this.descriptor = openSync(this.path, 'r'));
    const saved = decodeModel(
      (target, position) => readSync(descriptor, target, { position }),
      fstatSync(descriptor).size,
    );
    if (!saved) {
      this.close();
      return null;
    }
    const loadExamples = (): void => {
      const intact = this.descriptor === descriptor && saved.readTraining();
      this.close();
      if (intact) return;
      rmSync(this.path, { force: true });
      throw new Problem('worker-crashed/damaged-model');
    };
    return { model: saved.model, revision: saved.revision, loadExamples };
  }

  write(model: Model, revision: number): void {
    this.close();
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    this.removeAbandonedDrafts();
    const pieces = encodeModel(model, revision);
    const draft = `${this.path}.${randomUUID()}`;
    try {
      writeWhole(draft, pieces);
      renameSync(draft, this.path);
    } catch (error) {
      rmSync(draft, { force: true });
      const isFull = ['ENOSPC', 'EDQUOT'].includes((error as NodeJS.ErrnoException).code ?? '');
      throw isFull ? diskFull() : error;
    }
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
  }

  private removeAbandonedDrafts(): void {
    for (const name of readdirSync(this.folder).filter((entry) => entry.startsWith(`${NAME}.`))) {
      const path = join(this.folder, name);
      const changedAt = statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
      if (Date.now() - changedAt > ABANDONED_AFTER_MS) rmSync(path, { force: true });
    }
  }
}

function diskFull(): Problem {
  return new Problem('disk-full/model');
}

function writeWhole(path: string, pieces: Uint8Array[]): void {
  const descriptor = openSync(path, 'wx', 0o600);
  try {
    // A disk that fills part of the way through gives a short count, not an error.
    if (writevSync(descriptor, pieces) < pieces.reduce((sum, { length }) => sum + length, 0))
      throw diskFull();
  } finally {
    closeSync(descriptor);
  }
}
