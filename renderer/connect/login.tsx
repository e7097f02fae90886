import { useMutation } from '@tanstack/react-query';
import { ExternalLink, ShieldAlert } from 'lucide-react';
import { useEffect, type MouseEvent } from 'react';
import { reportOf, type ProblemReport } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ProblemText } from '../controls/Callout.tsx';
import { request } from '../state/requests.ts';
import { remedyFor } from './remedies.ts';

const cancelLogin = () => void request('cancelLogin');

/** One attempt to log in at a time. It ends when it is cancelled or its form closes, and then changes nothing. */
export function useLogin<Attempt>(logIn: (attempt: Attempt) => Promise<void>) {
  const { mutate, reset, error, isPending } = useMutation({ mutationFn: logIn });
  useEffect(() => cancelLogin, []);
  return {
    start: (attempt: Attempt, onFailure: (problem: ProblemReport) => void) =>
      mutate(attempt, { onError: (failure) => onFailure(reportOf(failure)) }),
    cancel: () => {
      if (isPending) cancelLogin();
      reset();
    },
    busy: isPending,
    problem: error && reportOf(error),
  };
}

interface ButtonProps {
  inBrowser: boolean;
  busy: boolean;
  label: string;
  onCancel: () => void;
}

export function LoginButton({ inBrowser, busy, label, onCancel }: ButtonProps) {
  const [ready, waiting] = inBrowser
    ? [t('connect.inBrowser'), t('connect.waitingForBrowser')]
    : [label, t('connect.connecting')];
  return (
    <>
      <Button type="submit" look="primary" icon={inBrowser ? ExternalLink : undefined} busy={busy}>
        {busy ? waiting : ready}
      </Button>
      {busy && (
        <Button look="link" onClick={leaving(onCancel)}>
          {t('common.cancel')}
        </Button>
      )}
    </>
  );
}

/** For a button that disappears when pressed: it hands the focus to its form's main button. */
function leaving(action: () => void) {
  return ({ currentTarget }: MouseEvent<HTMLButtonElement>) => {
    currentTarget.form?.querySelector<HTMLElement>('[type=submit]')?.focus();
    action();
  };
}

/** In a small window the form is taller than the screen. */
const bringIntoView = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'center' });

/** Eight bytes to a line, so that it can be compared by eye. */
function Fingerprint({ value }: { value: string }) {
  return (
    <code className="block fingerprint">
      {value.match(/.{1,24}/g)?.map((line, index) => (
        <span key={index}>{line}</span>
      ))}
    </code>
  );
}

interface FailureProps {
  problem: ProblemReport | null;
  onTrust: (fingerprint: string) => void;
}

/** Names why a login failed and, for a refused certificate, offers to trust that one. */
export function LoginFailure({ problem, onTrust }: FailureProps) {
  if (!problem) return null;
  const { code, fingerprint } = problem;
  const advice = remedyFor(problem)?.advice;
  const changed = code === 'changed-certificate';
  return (
    <Callout tone={fingerprint && !changed ? 'unsure' : 'spam'} icon={ShieldAlert} role="alert">
      <div className="stack tight" ref={bringIntoView}>
        <p>
          <ProblemText problem={problem} />
        </p>
        {advice && <p>{t(`loginAdvice.${advice}`)}</p>}
        {fingerprint && (
          <>
            <p>{changed ? t('certificate.changed') : t('certificate.explanation')}</p>
            <Fingerprint value={fingerprint} />
            <Button onClick={leaving(() => onTrust(fingerprint))}>
              {changed ? t('certificate.trustNew') : t('certificate.trust')}
            </Button>
          </>
        )}
      </div>
    </Callout>
  );
}
