import { CloudOff, GraduationCap, Hand, KeyRound, TriangleAlert } from 'lucide-react';
import { useEffect, useRef } from 'react';
import type { AccountStatus } from '../../shared/accounts.ts';
import type { ProblemCode, ProblemReport } from '../../shared/problem.ts';
import { t } from '../../shared/text/index.ts';
import { Button } from '../controls/Button.tsx';
import { Callout, ProblemText } from '../controls/Callout.tsx';
import { formatTime } from '../format.ts';
import { announce, perform } from '../state/actions.ts';
import { goTo, useNavigation } from '../state/navigation.ts';
import { openDialog, useOverlays } from '../state/overlays.ts';
import { useOverview } from '../state/overview.ts';
import { FloodNotice } from './FloodNotice.tsx';
import { JunkQuestion } from './JunkQuestion.tsx';

/** The label of the step that mends a problem in the sign-in dialog; null where only retrying can. */
function signInStep({ login }: AccountStatus, { code, fingerprint }: ProblemReport): string | null {
  if (fingerprint) return t('certificate.review');
  if (login.kind === 'command' || !['wrong-password', 'password-needed', 'sign-in-needed'].includes(code))
    return null;
  return login.kind === 'oauth' ? t('signIn.again') : t('signIn.enterPassword');
}

/** Problems that may pass by themselves, and may also lie in the account's settings. */
const PERHAPS_SETTINGS: ProblemCode[] = [
  'offline',
  'unknown-host',
  'no-encryption',
  'oauth-client-needed',
  'password-command-failed',
  'wrong-password',
];

function ProblemNotice({ account, problem }: { account: AccountStatus; problem: ProblemReport }) {
  const { id: accountId, address, retryAt, pendingMoves, activity } = account;
  const step = signInStep(account, problem);
  const offline = problem.code === 'offline';
  const mend = () => (step ? openDialog({ kind: 'sign-in', accountId }) : perform('retry', { accountId }));
  return (
    <Callout
      tone={activity === 'stopped' && problem.code !== 'password-needed' ? 'spam' : 'unsure'}
      icon={step ? KeyRound : offline ? CloudOff : TriangleAlert}
      actions={
        <>
          <Button onClick={() => void mend()}>{step ?? t('common.tryAgain')}</Button>
          {!step && PERHAPS_SETTINGS.includes(problem.code) && (
            <Button look="quiet" onClick={() => openDialog({ kind: 'sign-in', accountId, editing: true })}>
              {t('connection.change')}
            </Button>
          )}
        </>
      }
    >
      <strong>{address}</strong>{' '}
      <span role="alert">
        {problem.key === 'offline' ? t('problem.offline') : <ProblemText problem={problem} />}
      </span>{' '}
      {offline && t('notice.offline')} {pendingMoves > 0 && t('notice.pending', { count: pendingMoves })}{' '}
      {retryAt !== null && t('notice.retryAt', { time: formatTime(retryAt) })}
    </Callout>
  );
}

function HeldBackNotice({ account: { id: accountId, address, heldBack } }: { account: AccountStatus }) {
  const answer = (move: boolean) => () => void perform('releaseHeldBack', { accountId, move }).then(announce);
  const actions = (
    <>
      <Button look="link" onClick={() => goTo('inbox', { accountId })}>
        {t('notice.lookFirst')}
      </Button>
      <Button onClick={answer(false)}>{t('notice.keepHeld')}</Button>
      <Button onClick={answer(true)}>{t('notice.moveHeld')}</Button>
    </>
  );
  return (
    <Callout tone="unsure" icon={Hand} role="alert" actions={actions}>
      <strong>{address}</strong> {t('notice.heldBack', { count: heldBack })}
    </Callout>
  );
}

function WaitingLessonNotice({ account: { address } }: { account: AccountStatus }) {
  const isOpen = useNavigation(({ place }) => place === 'lessons');
  const decide = <Button onClick={() => goTo('lessons', { accountId: null })}>{t('lessons.answer')}</Button>;
  return (
    <Callout tone="unsure" icon={GraduationCap} role="status" actions={!isOpen && decide}>
      <strong>{address}</strong> {t('lessons.question')}
    </Callout>
  );
}

/** Without a keychain, asks for each account's password in turn, once per start. */
function useAskForPasswords(accounts: AccountStatus[]): void {
  const asked = useRef(new Set<number>());
  const occupied = useOverlays((overlays) => overlays.dialog !== null);
  useEffect(() => {
    const next = accounts.find(
      ({ id, problem }) => problem?.code === 'password-needed' && !asked.current.has(id),
    );
    if (occupied || !next) return;
    asked.current.add(next.id);
    openDialog({ kind: 'sign-in', accountId: next.id });
  }, [accounts, occupied]);
}

/** Whatever has stopped an account from sorting, with the next step. Shown above every screen. */
export function AccountNotices() {
  const { accounts } = useOverview();
  useAskForPasswords(accounts);
  return (
    <div className="notices">
      {accounts.map(
        (account) =>
          account.problem &&
          account.problem.code !== 'junk-unknown' && (
            <ProblemNotice key={account.id} account={account} problem={account.problem} />
          ),
      )}
      {accounts.map((account) => (
        <JunkQuestion key={account.id} account={account} />
      ))}
      {accounts.map(
        (account) => account.heldBack > 0 && <HeldBackNotice key={account.id} account={account} />,
      )}
      {accounts.map(
        (account) =>
          account.flood && <FloodNotice key={account.id} account={account} flood={account.flood} />,
      )}
      {accounts.map(
        (account) => account.waitingLessons > 0 && <WaitingLessonNotice key={account.id} account={account} />,
      )}
    </div>
  );
}
