import { useState, type SubmitEvent } from 'react';
import type { AccountStatus, Login, LoginChange, ServerSettings } from '../../shared/accounts.ts';
import { isOutage } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout } from '../controls/Callout.tsx';
import { SelectField, TextField } from '../controls/fields.tsx';
import { closeDialog } from '../state/overlays.ts';
import { refreshAll, request } from '../state/requests.ts';
import { LoginButton, LoginFailure, useLogin } from './login.tsx';
import { OAuthClientCorrection } from './OAuthClientFields.tsx';
import { isServerField, pointedAt, remedyFor } from './remedies.ts';
import { asTyped, ServerFields, ServerSummary } from './server.tsx';

/** The ways in that an account may choose from. A token or a command's password goes to no host but its own. */
function loginsFor({ login, oauthProvider }: AccountStatus, sameHost: boolean): Login[] {
  const byPassword = { kind: 'password' } as const;
  if (!sameHost) return [byPassword];
  const provider = login.kind === 'oauth' ? login.provider : oauthProvider;
  return [
    byPassword,
    ...(provider ? [{ kind: 'oauth', provider } as const] : []),
    ...(login.kind === 'command' ? [login] : []),
  ];
}

/** Logs in to a saved account again, with any of its settings corrected. `editing` starts with them open. */
export function SignInForm({ account, editing }: { account: AccountStatus; editing?: boolean }) {
  /** What stopped the account is shown until the person has tried something. */
  const [earlier, setEarlier] = useState(
    account.problem?.code === 'password-needed' ? null : account.problem,
  );
  const [lacksPassword] = useState(account.activity === 'stopped' && !earlier?.fingerprint);
  const [address, setAddress] = useState(account.address);
  const [server, setServer] = useState(account.server);
  const [open, setOpen] = useState(editing || isServerField(remedyFor(earlier)?.field));
  const [kind, setKind] = useState(account.login.kind);
  const [password, setPassword] = useState('');

  const attempt = useLogin(async (change: LoginChange) => {
    await request('signIn', { accountId: account.id, ...change });
    await refreshAll();
    closeDialog();
  });

  const typed = asTyped(server, address.trim());
  const sameHost = typed.host.toLowerCase() === account.server.host.toLowerCase();
  const sameUser = sameHost && address === account.address && typed.user === account.server.user;
  const unchanged = sameUser && typed.port === account.server.port;
  const logins = loginsFor(account, sameHost);
  const login = logins.find((choice) => choice.kind === kind) ?? logins[0];
  const problem = attempt.problem ?? earlier;
  const suspect = remedyFor(problem)?.field;
  const mayKeepPassword =
    sameUser && account.login.kind === 'password' && !lacksPassword && suspect !== 'password';
  const waitsForServer =
    lacksPassword && unchanged && password && attempt.problem && isOutage(attempt.problem);

  function logIn(fingerprint = server.fingerprint) {
    setEarlier(null);
    setServer({ ...server, fingerprint });
    const change = {
      address,
      server: { ...typed, fingerprint: fingerprint ?? '' },
      login: login.kind === 'command' ? undefined : login,
      password: (login.kind === 'password' && password) || undefined,
    };
    attempt.start(change, (failure) => {
      if (isServerField(remedyFor(failure)?.field)) setOpen(true);
    });
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    logIn();
  }

  function startOver() {
    setEarlier(null);
    attempt.cancel();
  }

  function changeAddress(value: string) {
    setAddress(value);
    startOver();
  }

  function changeServer(value: ServerSettings) {
    setServer(value);
    startOver();
  }

  function changeKind(value: Login['kind']) {
    setKind(value);
    startOver();
  }

  return (
    <>
      <form className="stack" onSubmit={submit}>
        {open && (
          <TextField
            label={t('connect.address')}
            value={address}
            onChange={changeAddress}
            inputMode="email"
            required
          />
        )}
        {open ? (
          <ServerFields server={server} suspect={suspect} onChange={changeServer} />
        ) : (
          <ServerSummary
            server={server}
            withPassword={login.kind !== 'oauth'}
            onChange={() => setOpen(true)}
          />
        )}
        {open && server.fingerprint && (
          <p className="hint">
            {t('connection.pinned')}{' '}
            <Button look="link" onClick={() => changeServer({ ...server, fingerprint: undefined })}>
              {t('connection.unpin')}
            </Button>
          </p>
        )}
        {logins.length > 1 && (
          <SelectField
            label={t('connection.login')}
            value={login.kind}
            options={logins.map((choice) => [choice.kind, t(`connection.by-${choice.kind}`)])}
            onChange={changeKind}
          />
        )}
        {login.kind === 'password' && (
          <TextField
            label={t('connect.password')}
            type="password"
            value={password}
            onChange={setPassword}
            placeholder={mayKeepPassword ? t('connection.keepPassword') : undefined}
            required={!mayKeepPassword}
            autoFocus={!open}
            {...pointedAt(suspect === 'password')}
          />
        )}
        <LoginFailure problem={problem} onTrust={logIn} />
        {waitsForServer && <Callout role="status">{t('connection.waiting')}</Callout>}
        <LoginButton
          inBrowser={login.kind === 'oauth'}
          busy={attempt.busy}
          label={open ? t('connection.save') : t('signIn.submit')}
          onCancel={attempt.cancel}
        />
      </form>
      {login.kind === 'oauth' && (
        <OAuthClientCorrection provider={login.provider} open={suspect === 'client'} onSaved={startOver} />
      )}
    </>
  );
}
