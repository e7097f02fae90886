import type { Features } from '../../../shared/features.ts';
import { kindOfFinding } from '../../../shared/kinds.ts';
import { likenessOf } from '../../../shared/likeness.ts';
import type { Digest } from '../../../shared/mail.ts';
import type { Caution, Judgement, TaskStatus } from '../../../shared/model.ts';
import { spamLike } from '../../classifier/campaigns.ts';
import { suggestCategory, trainCategories, type CategoryModel } from '../../classifier/categories.ts';
import { evidenceFrom, needsExamples } from '../../classifier/evidence.ts';
import { untrained, type Example, type Specimen } from '../../classifier/example.ts';
import { bound, emptyModel, learn, setSharing, type Change, type Model } from '../../classifier/model.ts';
import { judge, probabilityOf, standpointOf, statusOf, type Question } from '../../classifier/verdict.ts';
import { findKind } from '../../mail/kinds/kind.ts';
import { domainOf, organisationOf } from '../../mail/domains.ts';
import { isFreeMail } from '../../mail/free-mail.ts';
import { MAX_FEATURES } from '../../mail/tokens/feature-writer.ts';
import { cluesFrom, restsOnSending } from '../../mail/tokens/reasons.ts';
import { mainScript } from '../../mail/tokens/script.ts';
import { readableText, tokenise, trace } from '../../mail/tokens/tokenise.ts';
import {
  CAPACITY,
  type CategoryExample,
  type ExampleChange,
  type ExampleId,
  type LearnerSettings,
  type Mail,
  type Weighed,
} from './learner-api.ts';

function messageOf(digest: Digest, { authentication }: Mail, features: Features): Specimen {
  return {
    features,
    script: mainScript(readableText(digest).text),
    sender: digest.fromAddress,
    authentication,
  };
}

function noteLikeness(message: Specimen, { digest }: Mail): void {
  if (message.likeness === undefined) message.likeness = likenessOf((JSON.parse(digest) as Digest).text);
}

function fileableOf(mail: Mail) {
  const digest = JSON.parse(mail.digest) as Digest;
  return {
    features: tokenise(digest, mail.authentication),
    finding: findKind(digest),
    sender: digest.fromAddress,
  };
}

/** A receipt, a code or the like, from a firm. Its wording must show it, since anyone can be "no-reply". */
function isNotice(digest: Digest): boolean {
  const kind = kindOfFinding(findKind({ ...digest, fromAddress: '' }));
  return kind === 'transaction' && !isFreeMail(domainOf(digest.fromAddress));
}

function questionOf({ key, digest }: Mail, message: Specimen): Question {
  return {
    key,
    message,
    isNotice: () => isNotice(JSON.parse(digest) as Digest),
    origin: () => originOf(message.sender),
  };
}

function originOf(address: string): string {
  const domain = domainOf(address);
  return !address || isFreeMail(domain) ? address : organisationOf(domain);
}

/** The learner itself, in the caller's thread. The app runs it in a worker, and `eval` runs it directly. */
export class LocalLearner {
  private readonly capacity: number;
  private model = emptyModel();
  /** Reads in the features of a saved model's examples, which scoring can do without. */
  private loadExamples: (() => void) | null = null;
  private caution: Caution = 'normal';
  private staged = new Map<string, Change>();
  private readonly stagedSenders = new Set<string>();
  /** Holds the features of the message that was read last. */
  private readonly room = new Int32Array(MAX_FEATURES);
  private lastRead: { mail: Mail; message: Specimen } | null = null;
  categories = new Map<string, CategoryModel>();

  constructor(capacity = CAPACITY) {
    this.capacity = capacity;
  }

  /** Replaces what has been learnt. */
  adopt(model: Model, loadExamples: (() => void) | null = null): void {
    this.model = model;
    this.loadExamples = loadExamples;
    this.staged.clear();
    this.stagedSenders.clear();
  }

  /** The model, with every example's features in memory. */
  wholeModel(): Model {
    this.loadExamples?.();
    this.loadExamples = null;
    return this.model;
  }

  /** True if the model had to change. */
  configure({ caution, sharing }: LearnerSettings): boolean {
    this.caution = caution;
    if (sharing === this.model.sharing) return false;
    setSharing(this.wholeModel(), sharing);
    return true;
  }

  stage(changes: ExampleChange[]): void {
    for (const change of changes) {
      const { task, key } = change;
      this.staged.set(`${task}\n${key}`, { task, key, example: this.exampleOf(change) });
    }
  }

  settle(): ExampleId[] {
    if (this.staged.size === 0) return [];
    const changes = [...this.staged.values()];
    this.staged = new Map();
    this.stagedSenders.clear();
    learn(this.wholeModel(), changes);
    return bound(this.model, this.capacity).map(({ task, key }) => ({ task, key }));
  }

  judge(mail: Mail): Judgement {
    const standpoint = standpointOf(this.model, mail.task);
    const example = this.loadExamples ? undefined : standpoint.task?.examples.get(mail.key);
    const message = example?.authentication === mail.authentication ? example : this.read(mail);
    if (standpoint.task?.corrections.size) noteLikeness(message, mail);
    return judge(standpoint, questionOf(mail, message), this.caution);
  }

  explain(batch: Mail[]): Weighed[] {
    const explanations = new Array<Weighed>(batch.length);
    for (const [task, places] of Map.groupBy(batch.keys(), (place) => batch[place].task)) {
      const standpoint = standpointOf(this.model, task);
      if (needsExamples(standpoint)) this.wholeModel();
      const weigh = evidenceFrom(standpoint);
      for (const place of places) {
        const mail = batch[place];
        const digest = JSON.parse(mail.digest) as Digest;
        const traced = trace(digest, mail.authentication);
        const message = messageOf(digest, mail, traced.features);
        if (standpoint.task?.corrections.size) noteLikeness(message, mail);
        const question = questionOf(mail, message);
        const judgement = judge(standpoint, question, this.caution);
        const { parts, fromOtherTasks, alone } = weigh(mail.key, message);
        explanations[place] = {
          ...judgement,
          probability: probabilityOf(standpoint, question, judgement.score),
          clues: cluesFrom(digest, traced, parts, judgement.score),
          fromOtherAccounts: fromOtherTasks,
          ...(alone &&
            judge(alone, question, this.caution).verdict !== judgement.verdict && { swayedByOthers: true }),
          ...(restsOnSending(traced, parts, judgement.score) && { restsOnSending: true }),
        };
      }
    }
    return explanations;
  }

  spamLike(mail: Mail): string[] {
    const task = this.model.tasks.get(mail.task);
    return task ? spamLike(task.latestSpam, mail.key, this.read(mail)).map(({ key }) => key) : [];
  }

  status(task: string): TaskStatus {
    return statusOf(this.model, task);
  }

  learnCategories(task: string, examples: CategoryExample[]): void {
    const filed = examples.map((mail) => ({ ...fileableOf(mail), category: mail.category }));
    this.categories.set(task, trainCategories(filed));
  }

  suggestCategory(mail: Mail): string | null {
    const categories = this.categories.get(mail.task);
    return categories ? suggestCategory(categories, fileableOf(mail)) : null;
  }

  /** A message that is judged and then learnt is tokenised once. */
  private read(mail: Mail): Specimen {
    const last = this.lastRead;
    if (last?.mail.digest === mail.digest && last.mail.authentication === mail.authentication)
      return last.message;
    const digest = JSON.parse(mail.digest) as Digest;
    const message = messageOf(digest, mail, tokenise(digest, mail.authentication, this.room));
    this.lastRead = { mail, message };
    return message;
  }

  /** Whether this is the task's first example from a sender. */
  private meets(task: string, sender: string): boolean {
    const id = `${task}\n${sender}`;
    const isNew =
      sender !== '' && !this.stagedSenders.has(id) && !this.model.tasks.get(task)?.senders.has(sender);
    this.stagedSenders.add(id);
    return isNew;
  }

  private exampleOf(change: ExampleChange): Example | null {
    if (change.label === null) return null;
    const { task, key, label, source, receivedAt } = change;
    const message = this.read(change);
    if (source === 'correction') noteLikeness(message, change);
    const { features, script, sender, authentication, likeness } = message;
    const sign = label === 'spam' ? 1 : -1;
    return {
      task,
      key,
      sign,
      source,
      receivedAt,
      features: features.slice(),
      script,
      sender,
      authentication,
      likeness,
      origin: originOf(sender),
      isFirstNotice: sign < 0 && this.meets(task, sender) && isNotice(JSON.parse(change.digest) as Digest),
      ...untrained(),
    };
  }
}
