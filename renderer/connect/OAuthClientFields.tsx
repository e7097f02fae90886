import { useMutation } from '@tanstack/react-query';
import { useState, type SubmitEvent } from 'react';
import type { OAuthClient, OAuthProvider } from '../../shared/accounts.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { ErrorCallout } from '../controls/Callout.tsx';
import { TextField } from '../controls/fields.tsx';
import { useOverview } from '../state/overview.ts';
import { refreshAll, request } from '../state/requests.ts';

/** Keeps the client ID within reach of a sign-in, since a wrong one is often told only in the browser. */
export function OAuthClientCorrection({
  provider,
  open,
  onSaved,
}: {
  provider: OAuthProvider;
  open: boolean;
  onSaved: () => void;
}) {
  return (
    <details open={open || undefined}>
      <summary>{t('connection.client')}</summary>
      <OAuthClientFields providers={[provider]} onSaved={onSaved} />
    </details>
  );
}

export function OAuthClientFields({
  providers,
  onSaved,
}: {
  providers: OAuthProvider[];
  onSaved: () => void;
}) {
  const [clients, setClients] = useState(useOverview().settings.oauthClients);
  const save = useMutation({
    mutationFn() {
      const filledIn = Object.entries(clients).filter(([, client]) => client.id);
      return request('updateSettings', { oauthClients: Object.fromEntries(filledIn) });
    },
    onSuccess: () => refreshAll().then(onSaved),
  });

  const field = (provider: OAuthProvider, part: keyof OAuthClient) => ({
    value: clients[provider]?.[part] ?? '',
    onChange: (value: string) =>
      setClients({ ...clients, [provider]: { id: '', ...clients[provider], [part]: value.trim() } }),
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    save.mutate();
  }

  return (
    <form className="stack" onSubmit={submit}>
      {providers.map((provider) => (
        <TextField key={provider} label={t(`oauth.${provider}`)} {...field(provider, 'id')} />
      ))}
      {providers.includes('google') && <TextField label={t('oauth.secret')} {...field('google', 'secret')} />}
      <ErrorCallout error={save.error} />
      <div className="buttons end">
        <Button type="submit">{t('common.save')}</Button>
      </div>
    </form>
  );
}
