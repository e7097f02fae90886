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
import { LoginButton, LoginFailure } from './login.tsx';
import { OAuthClientFields } from './OAuthClientFields.tsx';
import { ServerFields, ServerSummary } from './server.tsx';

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
    server: { ...server, host: server.host.trim(), user: server.user.trim() || address },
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

  const login = useMutation({ mutationFn: connect });
  const discovery = useMutation({ mutationFn: () => request('discover', { address: address.trim() }) });

  const server = typed ?? found?.server;
  const needsClient = !typed && found?.login === 'unavailable' ? found.oauthProvider : null;
  // A provider's token must never go to a host that was typed in by hand.
  const provider = !typed && !prefersPassword && found?.login === 'oauth' ? found.oauthProvider : null;

  function discover() {
    discovery.mutate(undefined, {
      onSuccess: setFound,
      onError: (error) => reportOf(error).code !== 'bad-input' && setTyped(BLANK_SERVER),
    });
  }

  function logIn(fingerprint?: string) {
    if (!server) return;
    discovery.reset();
    // A certificate trusted a moment ago stays trusted while the person corrects their password.
    const trusted = fingerprint ?? login.variables?.server.fingerprint;
    login.mutate({
      address: address.trim(),
      server: { ...server, fingerprint: trusted },
      password,
      provider,
    });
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
    discovery.reset();
    login.reset();
  }

  function changeServer(value: ServerSettings) {
    setTyped(value);
    login.reset();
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
        {typed && <ServerFields server={typed} onChange={changeServer} />}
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
          />
        )}
        <LoginFailure problem={login.error && reportOf(login.error)} onTrust={logIn} />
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
          <LoginButton inBrowser={provider !== null} busy={login.isPending} label={t('connect.connect')} />
        )}
        {provider === 'google' && (
          <Button look="link" onClick={() => setPrefersPassword(true)}>
            {t('connect.usePassword')}
          </Button>
        )}
      </form>
      {needsClient && <OAuthClientFields providers={[needsClient]} onSaved={discover} />}
    </>
  );
}
