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

export interface SenderRule {
  id: number;
  /** Null for all accounts. */
  accountId: number | null;
  /** An address, or a domain (which covers its subdomains). */
  pattern: string;
  kind: 'allow' | 'block';
  /** Added by hand, by marking the sender's mail good, or by writing to them. */
  origin: 'manual' | 'correction' | 'sent';
}
