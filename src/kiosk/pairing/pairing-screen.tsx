import { useLingui } from '@lingui/react/macro';
import { ArrowLeftRight, CloudOff } from 'lucide-react';
import { type ReactElement, useCallback, useEffect, useRef, useState } from 'react';
import type { Pairing, PairingState } from '../../domain/api/displays';
import { groupPairingCode } from '../../domain/codes/displays';
import { DEFAULT_DISPLAY_SETTINGS } from '../../domain/displays/display-settings';
import { SECOND_MS } from '../../domain/time/durations';
import { LANGUAGE_NAMES, LANGUAGES, screenLanguages } from '../../i18n/language';
import { readErrorText } from '../../i18n/problem-text';
import type { ApiClient } from '../../store/http/api-client';
import { type ApiError, toApiError, unreadableAnswer } from '../../store/http/api-error';
import { Notice } from '../../ui/notice';
import { Spinner } from '../../ui/spinner';
import { StateMessage } from '../../ui/state-message';
import { driftAt } from '../frame/burn-in';
import { Screen } from '../frame/screen';
import { useRemote } from '../rotation/use-remote';
import './pairing-screen.css';

const CHECK_MS = 2 * SECOND_MS;
const RETRY_MS = 5 * SECOND_MS;
const TIMEOUT_MS = 10 * SECOND_MS;

interface PairingProgress {
  pairing?: Pairing;
  /** Why the last request failed. */
  error?: ApiError;
}

/** Keeps a good code on screen, for as long as it takes, until an operator enters one. */
function usePairing(client: ApiClient, onPaired: (token: string) => void): PairingProgress {
  const [progress, setProgress] = useState<PairingProgress>({});
  const paired = useRef(onPaired);
  paired.current = onPaired;

  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    let pairing: Pairing | undefined;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const post = <T,>(path: string, body: object): Promise<T> =>
      client.request(path, {
        method: 'POST',
        body,
        anonymous: true,
        signal,
        timeoutMs: TIMEOUT_MS,
      });

    async function advance(): Promise<void> {
      if (pairing) {
        const { token } = pairing;
        const { state } = await post<PairingState>('/pairings/check', { token });
        if (state === 'paired') return paired.current(token);
        if (state !== 'expired') return;
        pairing = undefined;
      }
      const started = await post<Pairing>('/pairings', { origin: location.origin });
      if (typeof started.code !== 'string') throw unreadableAnswer(200);
      pairing = started;
    }

    async function turn(): Promise<void> {
      const error = await advance().then(() => undefined, toApiError);
      if (signal.aborted) return;
      setProgress({ pairing, error });
      timer = setTimeout(turn, error ? RETRY_MS : CHECK_MS);
    }

    void turn();
    return () => {
      controller.abort();
      clearTimeout(timer);
    };
  }, [client]);

  return progress;
}

interface PairingScreenProps {
  client: ApiClient;
  browserLanguage: string;
  /** It has a token, which the server refuses. */
  wasPaired: boolean;
  onPaired: (token: string) => void;
}

function Instructions({
  pairing,
  wasPaired,
}: {
  pairing: Pairing;
  wasPaired: boolean;
}): ReactElement {
  const { t } = useLingui();
  return (
    <main className="pairing" style={driftAt(Date.now())}>
      {wasPaired && (
        <Notice tone="warn" title={t`This screen no longer shows your houses.`}>
          {t`Its access was revoked or has expired.`}
        </Notice>
      )}
      <h1>{t`Pair this screen`}</h1>
      <div className="pairing-ways">
        <div>
          <p>{t`Open Displays in the app, and enter this code:`}</p>
          <p className="pairing-code" dir="ltr">
            {groupPairingCode(pairing.code)}
          </p>
          <p className="pairing-address" dir="ltr">
            {pairing.url}
          </p>
        </div>
        <div>
          <img src={pairing.qr} alt={t`QR code`} />
          <p>{t`Or scan it with your phone`}</p>
        </div>
      </div>
      <p className="pairing-languages">
        <span lang="en">{LANGUAGE_NAMES.en}</span>
        <ArrowLeftRight />
        <span lang="ar">{LANGUAGE_NAMES.ar}</span>
      </p>
    </main>
  );
}

function NoCode({ error }: PairingProgress): ReactElement {
  const { t, i18n } = useLingui();
  return (
    <main className="kiosk-message">
      {error ? (
        <StateMessage icon={CloudOff} tone="warn" title={t`This screen cannot be paired just now`}>
          {readErrorText(i18n, error)} {t`It keeps trying.`}
        </StateMessage>
      ) : (
        <Spinner label={t`Connecting...`} />
      )}
    </main>
  );
}

/** A television's browser is often in the wrong language, so the remote control changes it. */
export function PairingScreen(props: PairingScreenProps): ReactElement {
  const { client, browserLanguage, wasPaired, onPaired } = props;
  const { pairing, error } = usePairing(client, onPaired);
  const [language, setLanguage] = useState(screenLanguages('auto', browserLanguage)[0]);
  const switchLanguage = useCallback((event: string) => {
    if (event === 'toggle_pause') return;
    setLanguage((current) => LANGUAGES.find((other) => other !== current) ?? current);
  }, []);
  useRemote(switchLanguage, false);

  return (
    <Screen store={null} language={language} settings={DEFAULT_DISPLAY_SETTINGS}>
      {pairing && !error ? (
        <Instructions pairing={pairing} wasPaired={wasPaired} />
      ) : (
        <NoCode error={error} />
      )}
    </Screen>
  );
}
