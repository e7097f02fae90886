import type { Authentication } from '../../../shared/mail.ts';
import type { Genre } from './genre.ts';
import { WORDS, type Dice } from './wording.ts';

/** Spam and good mail use the same services, so that no header gives the label away. */
const MAILERS = ['postwing', 'sendloft', 'relaymint', 'mailharbor', 'inkroute'];
const SUITES = ['workpost', 'officebay', 'hostnest'];
const DESKS = ['no-reply', 'hello', 'info', 'service', 'notifications', 'team', 'support'];
const FREE_MAIL_SHARE = 0.4;
const USUALLY_UNAUTHENTICATED = 0.06;

export interface Sender {
  name: string;
  /** What they sign a letter with. */
  signature: string;
  firm: string;
  address: string;
  /** The domain of the service that carries their mail. */
  carrier: string;
  authentication: Authentication;
  /** Picks the look of their mail. */
  style: number;
}

export const isFromPerson = ({ kind }: Pick<Genre, 'kind'>): boolean =>
  kind === 'personal' || kind === 'list';

export function newSender(
  genre: Pick<Genre, 'kind' | 'language' | 'unauthenticated'>,
  { pick, random, below, token }: Dice,
): Sender {
  const words = WORDS[genre.language];
  const [given, family] = [pick(words.given), pick(words.family)];
  const firm = pick(words.firmStart) + pick(words.firmEnd);
  const isEnglish = genre.language === 'en';
  const site = `${isEnglish ? firm.toLowerCase() : token().slice(0, 5)}-${token().slice(0, 3)}.example`;
  const isSigned = random() >= (genre.unauthenticated ?? USUALLY_UNAUTHENTICATED);
  const common = { firm, authentication: isSigned ? 'pass' : 'none', style: below(2 ** 16) } as const;
  if (!isFromPerson(genre)) {
    const carrier = `${pick(MAILERS)}.example`;
    return { ...common, name: firm, signature: firm, address: `${pick(DESKS)}@${site}`, carrier };
  }
  const name = isEnglish ? `${given} ${family}` : family + given;
  const user = isEnglish ? `${given}.${family}`.toLowerCase() : token().slice(0, 6);
  const host = random() < FREE_MAIL_SHARE ? pick(words.freeHosts) : null;
  return {
    ...common,
    name,
    signature: isEnglish ? given : name,
    address: host ? `${user}.${token().slice(0, 4)}@${host}` : `${user}@${site}`,
    carrier: host ?? `${pick(SUITES)}.example`,
  };
}
