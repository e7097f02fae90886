import { useMutation } from '@tanstack/react-query';
import { useState, type SubmitEvent } from 'react';
import type { AccountStatus } from '../../shared/accounts.ts';
import { reportOf } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { TextField } from '../controls/fields.tsx';
import { closeDialog } from '../state/overlays.ts';
import { refreshAll, request } from '../state/requests.ts';
import { LoginButton, LoginFailure } from './login.tsx';
import { ServerSummary } from './server.tsx';

export function SignInForm({ account }: { account: AccountStatus }) {
  const [password, setPassword] = useState('');
  const login = useMutation({
    mutationFn: (fingerprint?: string) =>
      request('signIn', { accountId: account.id, password: password || undefined, fingerprint }),
    onSuccess: () => refreshAll().then(closeDialog),
  });
  const refusedCertificate = login.isIdle && account.problem?.fingerprint ? account.problem : null;
  const { kind } = account.login;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    login.mutate(login.variables);
  }

  return (
    <form className="stack" onSubmit={submit}>
      <ServerSummary server={account.server} withPassword={kind !== 'oauth'} />
      {kind === 'password' && !refusedCertificate && (
        <TextField
          label={t('connect.password')}
          type="password"
          value={password}
          onChange={setPassword}
          required
          autoFocus
        />
      )}
      <LoginFailure
        problem={login.error ? reportOf(login.error) : refusedCertificate}
        onTrust={login.mutate}
      />
      {!refusedCertificate && (
        <LoginButton inBrowser={kind === 'oauth'} busy={login.isPending} label={t('signIn.submit')} />
      )}
    </form>
  );
}
