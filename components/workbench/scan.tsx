// The only place from which a whole URL leaves, and only after the user has seen it.
import { useState } from 'preact/hooks';
import { Check } from '@/components/ui/choices';
import type { Status } from '@/lib/features/settings/status';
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

export function Scan({ indicator, lookup, status }: { indicator: Indicator; lookup: Lookup; status: Status }) {
  const [own, takers = []] = [status.settings, lookup.answer?.urlTakers];
  const [ticked, setTicked] = useState<string[]>();
  const sources = ticked ?? takers.slice(0, 1).map(({ id }) => id);
  const [typed, setTyped] = useState(withoutCredentials(indicator).value);
  const { url, error } = readUrl(typed, own);
  const secrets = url ? secretsIn(url, own) : [];
  const states = sources.map(
    (id) =>
      lookup.answer?.findings.find(
        ({ source, topic, subject }) => source === id && topic === 'url-scan' && subject.value === url,
      )?.outcome.state,
  );
  const again = states.length > 0 && states.every((state) => state === 'assessed');
  const isWaiting = lookup.isBusy || states.includes('analysing');
  const hasFurther = takers.some(({ id }) => status.sources.some((each) => each.id === id));

  function submit(event: Event): void {
    event.preventDefault();
    if (!url || isWaiting) return;
    history.replaceState(history.state, '', routeToHash({ view: 'lookup', text: url }));
    void lookup.follow(send({ type: 'scan', url, again, inParts: true, sources: hasFurther ? sources : undefined }));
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
      {hasFurther && (
        <div class="line" role="group" aria-label="Send it to">
          {takers.map(({ id, name }) => (
            <Check
              key={id}
              label={name}
              checked={sources.includes(id)}
              onChange={(isOn) => setTicked(isOn ? [...sources, id] : sources.filter((each) => each !== id))}
            />
          ))}
          <span class="muted">Only ThreatBook may visit it. The others search their own data.</span>
        </div>
      )}
      <div class="line">
        <button type="submit" class="primary" disabled={!url || isWaiting || (hasFurther && !sources.length)}>
          {again ? 'Scan again' : 'Scan'}
        </button>
        <span class="muted">
          Costs one lookup{hasFurther && ' at each'}, and perhaps more while the analysis is followed.
        </span>
      </div>
    </form>
  );
}
