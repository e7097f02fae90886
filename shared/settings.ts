import type { OAuthClient, OAuthProvider } from './accounts.ts';
import type { Caution } from './model.ts';

export interface Settings {
  caution: Caution;
  /** Accounts learn from each other. */
  sharing: boolean;
  language: 'system' | 'en' | 'zh';
  theme: 'system' | 'light' | 'dark';
  startAtLogin: boolean;
  oauthClients: Partial<Record<OAuthProvider, OAuthClient>>;
}

export const DEFAULT_SETTINGS: Settings = {
  caution: 'normal',
  sharing: true,
  language: 'system',
  theme: 'system',
  startAtLogin: false,
  oauthClients: {},
};

/** The one rule in force for a sender. */
export interface SenderRule {
  id: number;
  /** Null for all accounts. */
  accountId: number | null;
  /** An address, or a domain (which covers its subdomains). */
  pattern: string;
  /** The same in the letters that its owner writes it in, such as 例子.中国. */
  spelling: string;
  /** `own` is an address that the person writes from. Spammers forge those, so it earns no trust. */
  kind: 'allow' | 'block' | 'own';
  /** Added by hand, by marking the sender's mail good, or by what the person has sent. */
  origin: 'manual' | 'correction' | 'sent';
}
