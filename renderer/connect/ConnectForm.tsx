import { useMutation } from '@tanstack/react-query';
import { useState, type SubmitEvent } from 'react';
import type { Discovery, OAuthProvider, ServerSettings } from '../../shared/accounts.ts';
import { reportOf } from '../../shared/problem.ts';
import { currentLanguage, t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ErrorCallout } from '../controls/Callout.tsx';
import { TextField } from '../controls/fields.tsx';
import { goTo } from '../state/navigation.ts';
import { closeDialog, showToast } from '../state/overlays.ts';
import { refreshAll, request } from '../state/requests.ts';
import { LoginButton, LoginFailure, useLogin } from './login.tsx';
import { OAuthClientCorrection } from './OAuthClientFields.tsx';
import { isServerField, pointedAt, remedyFor } from './remedies.ts';
import { asTyped, ServerFields, ServerSummary } from './server.tsx';

const BLANK_SERVER: ServerSettings = { host: '', port: 993, security: 'tls', user: '' };

interface Attempt {
  address: string;
  server: ServerSettings;
  password: string;
  provider: OAuthProvider | null;
}

async function connect({ address, server, password, provider }: Attempt): Promise<void> {
  const { keychain } = await request('addAccount', {
    address,
    server: asTyped(server, address),
    ...(provider ? { login: { kind: 'oauth', provider } } : { login: { kind: 'password' }, password }),
    moving: false,
  });
  await refreshAll();
  closeDialog();
  goTo('summary', { accountId: null });
  if (!keychain) showToast({ text: t('connect.noKeychain') });
}

/** Asks for the address first, and for the password only once the host that will get it is on screen. */
export function ConnectForm() {
  const [address, setAddress] = useState('');
  const [password, setPassword] = useState('');
  const [found, setFound] = useState<Discovery | null>(null);
  /** What the person typed, which takes the place of what was found. */
  const [typed, setTyped] = useState<ServerSettings | null>(null);
  const [prefersPassword, setPrefersPassword] = useState(false);

  /** A certificate trusted a moment ago stays trusted while the person corrects their password. */
  const [trusted, setTrusted] = useState<string>();

  const login = useLogin(connect);
  const discovery = useMutation({ mutationFn: () => request('discover', { address: address.trim() }) });

  const server = typed ?? found?.server;
  const needsClient = !typed && found?.login === 'unavailable' ? found.oauthProvider : null;
  // A provider's token must never go to a host that was typed in by hand.
  const provider = !typed && !prefersPassword && found?.login === 'oauth' ? found.oauthProvider : null;
  const clientOf = needsClient ?? provider;
  const suspect = remedyFor(login.problem)?.field;

  function discover() {
    login.cancel();
    discovery.mutate(undefined, {
      onSuccess: setFound,
      onError: (error) => reportOf(error).code !== 'bad-input' && setTyped(BLANK_SERVER),
    });
  }

  function logIn(fingerprint = trusted) {
    if (!server) return;
    discovery.reset();
    setTrusted(fingerprint);
    login.start(
      { address: address.trim(), server: { ...server, fingerprint }, password, provider },
      (problem) => {
        if (!provider && isServerField(remedyFor(problem)?.field)) setTyped(server);
      },
    );
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    if (server) logIn();
    else discover();
  }

  function changeAddress(value: string) {
    setAddress(value);
    setFound(null);
    setPrefersPassword(false);
    // Settings that began as another address's must not get this one's password.
    if (found) {
      setTyped(null);
      setTrusted(undefined);
    }
    discovery.reset();
    login.cancel();
  }

  function changeServer(value: ServerSettings) {
    if (value.host !== server?.host) setTrusted(undefined);
    setTyped(value);
    login.cancel();
  }

  function switchToPassword() {
    setPrefersPassword(true);
    login.cancel();
  }

  return (
    <>
      <form className="stack" onSubmit={submit}>
        <TextField
          label={t('connect.address')}
          value={address}
          onChange={changeAddress}
          inputMode="email"
          placeholder="name@example.com"
          required
          autoFocus
        />
        <ErrorCallout error={discovery.error} />
        {typed && <ServerFields server={typed} suspect={suspect} onChange={changeServer} />}
        {!typed && found && (
          <ServerSummary
            server={found.server}
            withPassword={!provider && !needsClient}
            onChange={() => changeServer(found.server)}
          />
        )}
        {!typed && found?.source === 'guess' && <Callout tone="unsure">{t('connect.guessed')}</Callout>}
        {found?.hint && !provider && <Callout>{found.hint[currentLanguage()]}</Callout>}
        {server && !provider && !needsClient && (
          <TextField
            label={t('connect.password')}
            type="password"
            value={password}
            onChange={setPassword}
            required
            autoFocus={!typed}
            {...pointedAt(suspect === 'password')}
          />
        )}
        <LoginFailure problem={login.problem} onTrust={logIn} />
        {!server && (
          <>
            <Button type="submit" look="primary" busy={discovery.isPending}>
              {discovery.isPending ? t('connect.looking') : t('connect.continue')}
            </Button>
            <Button look="link" onClick={() => changeServer(BLANK_SERVER)}>
              {t('connect.manual')}
            </Button>
          </>
        )}
        {server && !needsClient && (
          <LoginButton
            inBrowser={provider !== null}
            busy={login.busy}
            onCancel={login.cancel}
            label={t('connect.connect')}
          />
        )}
        {provider === 'google' && (
          <Button look="link" onClick={switchToPassword}>
            {t('connect.usePassword')}
          </Button>
        )}
      </form>
      {clientOf && (
        <OAuthClientCorrection
          provider={clientOf}
          open={needsClient !== null || suspect === 'client'}
          onSaved={discover}
        />
      )}
    </>
  );
}
