import { Lock } from 'lucide-react';
import type { ServerSettings } from '../../shared/accounts.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { SelectField, TextField } from '../controls/fields.tsx';
import { pointedAt, type Field } from './remedies.ts';

const USUAL_SECURITY: Record<number, ServerSettings['security'] | undefined> = {
  143: 'starttls',
  993: 'tls',
};

export const describeServer = ({ host, port, security }: ServerSettings): string =>
  `${host}:${port} · ${security.toUpperCase()}`;

/** The settings that the page may give. An empty fingerprint trusts no certificate in particular. */
export function asTyped({ host, port, security, user, fingerprint }: ServerSettings, address: string) {
  return { host: host.trim(), port, security, user: user.trim() || address, fingerprint };
}

interface SummaryProps {
  server: ServerSettings;
  withPassword: boolean;
  onChange?: () => void;
}

export function ServerSummary({ server, withPassword, onChange }: SummaryProps) {
  return (
    <div className="server-summary">
      <Lock />
      <p>
        <span className="hint">{withPassword ? t('connect.sentTo') : t('connect.signsInTo')}</span>{' '}
        <strong>{describeServer(server)}</strong>
      </p>
      {onChange && (
        <Button look="link" onClick={onChange}>
          {t('connect.change')}
        </Button>
      )}
    </div>
  );
}

interface FieldsProps {
  server: ServerSettings;
  /** The field that a failure points to. */
  suspect: Field | undefined;
  onChange: (server: ServerSettings) => void;
}

export function ServerFields({ server, suspect, onChange }: FieldsProps) {
  const change = (part: Partial<ServerSettings>) => onChange({ ...server, ...part });
  const changePort = (port: number) => change({ port, security: USUAL_SECURITY[port] ?? server.security });
  return (
    <div className="server-fields">
      <TextField
        label={t('connect.host')}
        value={server.host}
        onChange={(host) => change({ host, fingerprint: undefined })}
        {...pointedAt(suspect === 'host')}
        placeholder="imap.example.com"
        required
        autoFocus
      />
      <TextField
        label={t('connect.port')}
        type="number"
        min={1}
        max={65535}
        value={server.port || ''}
        onChange={(port) => changePort(Number(port))}
        {...pointedAt(suspect === 'port')}
        required
      />
      <TextField
        label={t('connect.user')}
        value={server.user}
        onChange={(user) => change({ user })}
        {...pointedAt(suspect === 'user')}
        placeholder={t('connect.userHint')}
      />
      <SelectField<ServerSettings['security']>
        label={t('connect.security')}
        value={server.security}
        options={[
          ['tls', 'TLS'],
          ['starttls', 'STARTTLS'],
        ]}
        onChange={(security) => change({ security })}
      />
    </div>
  );
}
