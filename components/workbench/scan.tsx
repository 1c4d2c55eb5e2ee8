// The only place from which a whole URL leaves, and only after the user has seen it.
import { useState } from 'preact/hooks';
import { Failure } from '@/components/ui/failure';
import type { Lookup } from '@/components/card/use-answer';
import { readIndicators, wrapperOf, type Indicator } from '@/lib/finder';
import type { Own } from '@/lib/intel/addresses';
import { guard } from '@/lib/intel/guard';
import { withoutCredentials } from '@/lib/intel/indicator';
import { secretsIn, withoutSecret, type UrlSecret } from '@/lib/intel/url-secrets';
import { routeToHash } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';

const SECRET_WORDS: Record<UrlSecret['kind'], string> = {
  'e-mail': 'An e-mail address',
  token: 'May be a token',
  internal: 'An internal host',
};

function readUrl(typed: string, own: Own): { url?: string; error?: string } {
  const [found, ...others] = readIndicators(typed);
  if (found?.type !== 'url' || others.length)
    return { error: 'Enter one URL, starting with http://, https:// or ftp://.' };
  if (wrapperOf(found.value))
    return { error: 'This link hides its destination, and a scan would rate only the wrapper.' };
  if (guard(found, own)) return { error: 'Its host is internal, so it stays on this machine.' };
  return { url: withoutCredentials(found).value };
}

export function Scan({ indicator, lookup, own }: { indicator: Indicator; lookup: Lookup; own: Own }) {
  const [typed, setTyped] = useState(withoutCredentials(indicator).value);
  const { url, error } = readUrl(typed, own);
  const secrets = url ? secretsIn(url, own) : [];
  const scanned = lookup.answer?.findings.find(({ topic, subject }) => topic === 'url-scan' && subject.value === url)
    ?.outcome.state;
  const again = scanned === 'assessed';
  const isWaiting = lookup.isBusy || scanned === 'analysing';

  function submit(event: Event): void {
    event.preventDefault();
    if (!url || isWaiting) return;
    history.replaceState(history.state, '', routeToHash({ view: 'lookup', text: url }));
    void lookup.follow(send({ type: 'scan', url, again }));
  }
  return (
    <form class="panel stack scan" onSubmit={submit}>
      <div>
        <h2>Scan the whole URL</h2>
        <p class="muted">
          The service gets all of it and may visit it. That can tell its owner that someone is looking, or use up a
          one-time link.
        </p>
      </div>
      <textarea
        class="mono"
        aria-label="URL to scan"
        aria-invalid={!url}
        spellcheck={false}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
      />
      <Failure error={error} />
      {url && url !== typed.trim() && (
        <p>
          It is sent as <span class="mono">{url}</span>
        </p>
      )}
      {url && secrets.length > 0 && (
        <ul aria-label="Check before sending">
          {secrets.map((secret) => (
            <li key={secret.written} class="secret warning">
              <span>
                <strong>{SECRET_WORDS[secret.kind]}:</strong>{' '}
                <span class="mono">{secret.decoded ?? secret.written}</span>
                {secret.decoded && ', encoded'}
              </span>
              <button
                type="button"
                aria-label={`Remove ${secret.decoded ?? secret.written}`}
                onClick={() => setTyped(withoutSecret(url, secret))}
              >
                Remove
              </button>
            </li>
          ))}
        </ul>
      )}
      <div class="line">
        <button type="submit" class="primary" disabled={!url || isWaiting}>
          {again ? 'Scan again' : 'Scan'}
        </button>
        <span class="muted">Costs one lookup, and perhaps more while the analysis is followed.</span>
      </div>
    </form>
  );
}
