import type { Caution } from '../../../shared/model.ts';
import type { Learner, LearnerSettings } from './learner-api.ts';
import { LocalLearner } from './local-learner.ts';
import { ModelFile } from './model-file.ts';
import { decodeModel, encodeModel } from './model-format.ts';

/** The `Learner` as its worker sees it, where every call is answered at once. */
export type LearnerService = {
  [Method in keyof Learner]: (
    ...parameters: Parameters<Learner[Method]>
  ) => Awaited<ReturnType<Learner[Method]>>;
};

/** Adds revisions and saving to a `LocalLearner`. With no folder nothing is read or written. */
export function createLearnerService(folder: string | null): LearnerService {
  const learner = new LocalLearner();
  const file = folder === null ? null : new ModelFile(folder);
  let settings: LearnerSettings | null = null;
  let stagedRevision = 0;
  let learntRevision = 0;
  let unsaved = false;

  function applySettings(): void {
    if (settings && learner.configure(settings)) unsaved = true;
  }

  return {
    load() {
      const saved = file?.open();
      if (!saved) return 0;
      learner.adopt(saved.model, saved.loadExamples);
      stagedRevision = learntRevision = saved.revision;
      unsaved = false;
      applySettings();
      return saved.revision;
    },
    configure(chosen) {
      settings = chosen;
      applySettings();
    },
    stage(changes, revision) {
      learner.stage(changes);
      stagedRevision = revision;
      unsaved ||= changes.length > 0;
    },
    settle() {
      const dropped = learner.settle();
      unsaved ||= learntRevision !== stagedRevision;
      learntRevision = stagedRevision;
      return dropped;
    },
    judge: (batch) => batch.map((mail) => learner.judge(mail)),
    judgeUnderEachCaution(batch) {
      const judged = batch.map((mail) => {
        const under = (caution: Caution) => {
          learner.configure({ sharing: true, ...settings, caution });
          return learner.judge(mail);
        };
        return { careful: under('careful'), normal: under('normal'), eager: under('eager') };
      });
      applySettings();
      return judged;
    },
    explain: (batch) => learner.explain(batch),
    spamLike: (mail) => learner.spamLike(mail),
    status: (tasks) => tasks.map((task) => learner.status(task)),
    learnCategories: (task, examples) => learner.learnCategories(task, examples),
    suggestCategories: (batch) => batch.map((mail) => learner.suggestCategory(mail)),
    save() {
      if (unsaved) file?.write(learner.wholeModel(), learntRevision);
      unsaved = false;
    },
    snapshot: () => Buffer.concat(encodeModel(learner.wholeModel(), learntRevision)),
    restore(snapshot, revision) {
      const saved = decodeModel(
        (target, at) => target.set(snapshot.subarray(at, at + target.length)),
        snapshot.length,
      );
      if (!saved?.readTraining()) return false;
      learner.adopt(saved.model);
      stagedRevision = learntRevision = revision;
      unsaved = true;
      // The snapshot's own choice about sharing stands until `configure` is called again.
      return true;
    },
    categories: () => learner.categories,
    adoptCategories: (categories) => void (learner.categories = categories),
    close: () => file?.close(),
  };
}
