import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { createLearnerService } from '../../../main/engine/learner/learner-service.ts';
import { startLearner } from '../../../main/engine/learner/learner-thread.ts';
import { labelledMail } from '../../support/learning-mail.ts';
import { exampleOf } from '../../support/learning-trials.ts';

let examples;
let arrivals;
beforeAll(async () => {
  const mail = (await labelledMail(260)).map((one, at) => exampleOf(one, at % 2 ? 'a' : 'b'));
  [examples, arrivals] = [mail.slice(0, 200), mail.slice(200)];
});

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'mailsift-model-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

function trained(folder = null) {
  const service = createLearnerService(folder);
  service.stage([...examples, { ...arrivals[0], source: 'correction' }], 7);
  service.settle();
  service.save();
  return service;
}

function opened(folder) {
  const service = createLearnerService(folder);
  onTestFinished(() => service.close());
  return { service, revision: service.load() };
}

function damage(folder, share) {
  const bytes = readFileSync(join(folder, 'model.bin'));
  bytes[Math.floor(share * (bytes.length - 1))] ^= 1;
  writeFileSync(join(folder, 'model.bin'), bytes);
}

test('the worker answers in order, as the same code does in this thread, and refuses once closed', async () => {
  const learner = startLearner({ folder: null });
  const [revision, , , judgements, statuses] = await Promise.all([
    learner.load(),
    learner.stage([...examples, { ...arrivals[0], source: 'correction' }], 7),
    learner.settle(),
    learner.judge(arrivals),
    learner.status(['a']),
  ]);
  expect(revision).toBe(0);
  expect(judgements).toEqual(trained().judge(arrivals));
  expect(statuses[0].spamExamples + statuses[0].goodExamples).toBe(100);
  await expect(learner.judge([{ ...arrivals[1], digest: '{' }])).rejects.toMatchObject({
    code: 'unexpected',
  });
  await learner.close();
  await expect(learner.settle()).rejects.toMatchObject({ code: 'worker-crashed' });
});

test('a saved model is private, and judges, explains and goes on learning exactly as the original', () => {
  const folder = newFolder();
  const original = trained(folder);
  const { service, revision } = opened(folder);
  expect(revision).toBe(7);
  expect(readdirSync(folder)).toEqual(['model.bin']);
  expect(statSync(join(folder, 'model.bin')).mode & 0o077).toBe(0);
  expect(service.judge([...examples, ...arrivals])).toEqual(original.judge([...examples, ...arrivals]));
  expect(service.explain(arrivals)).toEqual(original.explain(arrivals));
  for (const learner of [original, service]) {
    learner.stage([...arrivals.slice(1, 30), { ...arrivals[0], label: null }], 8);
    learner.settle();
  }
  expect(service.judge(arrivals)).toEqual(original.judge(arrivals));
});

test('examples are read from the file that was loaded, even if another process has replaced it', () => {
  const folder = newFolder();
  const other = trained(folder);
  const { service } = opened(folder);
  other.stage(arrivals, 8);
  other.settle();
  other.save();
  expect(service.explain(arrivals)).toEqual(trained().explain(arrivals));
});

test('what is staged but not learnt is not claimed by the saved revision', () => {
  const folder = newFolder();
  const service = trained(folder);
  service.stage(arrivals, 9);
  service.save();
  expect(opened(folder).revision).toBe(7);
  service.settle();
  service.save();
  expect(opened(folder).revision).toBe(9);
});

test.each([0, 0.001, 0.3])('a model damaged %f of the way in loads as none', (share) => {
  const folder = newFolder();
  trained(folder);
  damage(folder, share);
  expect(opened(folder).revision).toBe(0);
});

test('damage among the examples is found before they are used, and the model is then learnt again', () => {
  const folder = newFolder();
  trained(folder);
  damage(folder, 1);
  const { service } = opened(folder);
  service.stage(arrivals, 8);
  expect(() => service.settle()).toThrow(expect.objectContaining({ code: 'worker-crashed' }));
  expect(opened(folder).revision).toBe(0);
});

test('a snapshot gives the same scores elsewhere, and a damaged one changes nothing', async () => {
  const original = trained();
  const snapshot = original.snapshot();
  const copy = createLearnerService(null);
  expect(copy.restore(snapshot, 1)).toBe(true);
  await fc.assert(
    fc.property(fc.oneof(fc.nat(80), fc.nat(snapshot.length - 1)), fc.boolean(), (place, isCut) => {
      const damaged = Uint8Array.prototype.slice.call(snapshot, 0, isCut ? place : undefined);
      if (!isCut) damaged[place] ^= 0x10;
      expect(copy.restore(damaged, 2)).toBe(false);
    }),
    { seed: 1, numRuns: 30 },
  );
  expect(copy.judge([...examples, ...arrivals])).toEqual(original.judge([...examples, ...arrivals]));
});

test('any sequence of changes keeps the counts true and the scores finite', async () => {
  const task = fc.constantFrom('a', 'b', 'c');
  const change = fc.record({
    task,
    place: fc.nat(40),
    label: fc.constantFrom('spam', 'good', null),
    source: fc.constantFrom('folder', 'correction', 'client', 'kept'),
  });
  const step = fc.oneof(
    { weight: 5, arbitrary: fc.record({ changes: fc.array(change, { maxLength: 80, size: 'max' }) }) },
    { weight: 1, arbitrary: fc.record({ sharing: fc.boolean() }) },
  );
  await fc.assert(
    fc.property(fc.array(step, { minLength: 3, maxLength: 6 }), (steps) => {
      const service = createLearnerService(null);
      const labels = { a: new Map(), b: new Map(), c: new Map() };
      for (const { changes = [], sharing } of steps) {
        if (sharing !== undefined) service.configure({ caution: 'normal', sharing });
        for (const { task, place, label } of changes) labels[task].set(place, label);
        service.stage(
          changes.map(({ place, ...fields }) => ({ ...examples[place], ...fields })),
          1,
        );
        service.settle();
      }
      for (const status of service.status(['a', 'b', 'c'])) {
        const count = (wanted) =>
          [...labels[status.task].values()].filter((label) => label === wanted).length;
        expect(status).toMatchObject({ spamExamples: count('spam'), goodExamples: count('good') });
        expect(status.thresholds.normal.spam).toBeGreaterThan(status.thresholds.normal.unsure);
      }
      for (const { score } of service.judge(examples.slice(0, 50))) expect(Math.abs(score)).toBeLessThan(10);
      for (const { probability } of service.explain(arrivals.slice(0, 2))) expect(probability).not.toBeNaN();
    }),
    { seed: 1, numRuns: 15 },
  );
});
