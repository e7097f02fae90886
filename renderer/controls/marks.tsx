import { CircleCheck, CircleHelp, OctagonAlert } from 'lucide-react';
import type { CSSProperties } from 'react';
import { COMMAND_KEYS, type CommandName } from '../../shared/commands.ts';
import { isMac } from '../state/commands.ts';

export const VERDICT_ICONS = { spam: OctagonAlert, unsure: CircleHelp, good: CircleCheck };

/** Steps by the golden angle, so that neighbouring accounts get distant colours. */
const hueOf = (accountId: number) => ({ '--hue': (accountId * 137.5 + 65) % 360 }) as CSSProperties;

export function AccountDot({ accountId, address }: { accountId: number; address: string }) {
  return (
    <span className="account-dot" style={hueOf(accountId)} role="img" aria-label={address} title={address} />
  );
}

export function AccountBadge({ accountId, address }: { accountId: number; address: string }) {
  return (
    <span className="account-badge" style={hueOf(accountId)} aria-hidden>
      {[...address][0]}
    </span>
  );
}

export function Key({ name }: { name: string }) {
  return (
    <kbd>{name.replace(/^Mod\+(.)/, (_, key: string) => (isMac ? '⌘' : 'Ctrl+') + key.toUpperCase())}</kbd>
  );
}

/** A reminder of a control's key, for the eye only: the control itself has `aria-keyshortcuts`. */
export function KeyHint({ command }: { command: CommandName }) {
  return (
    <span className="key-hint" aria-hidden>
      <Key name={COMMAND_KEYS[command][0]} />
    </span>
  );
}
