// A hunt's options, its query, and the ways to take the query to a SIEM.
import { useMemo, useState } from 'preact/hooks';
import { Check } from '@/components/ui/choices';
import { CopyButton } from '@/components/ui/copy-button';
import { download } from '@/components/ui/download';
import { Failure } from '@/components/ui/failure';
import { useAttempt } from '@/components/ui/use-reply';
import { huntOf, LANGUAGES, namesOf } from '@/lib/features/hunts';
import type { HuntFields } from '@/lib/features/hunts/language';
import { huntLink } from '@/lib/features/hunts/links';
import type { HuntRange } from '@/lib/features/hunts/range';
import { targetsOf } from '@/lib/features/hunts/targets';
import type { Line } from '@/lib/features/lists/line';
import { messageOf, send } from '@/lib/platform/messages/send';
import { languageOf, takesQuery, type HuntLanguage, type OwnPivot } from '@/lib/platform/settings/pivot-templates';
import type { Settings } from '@/lib/platform/settings/schema';
import { TimeRange } from './time-range';
import './hunt.css';

const FIELD_WORDS: Record<keyof HuntFields, string> = {
  scope: 'Where to search',
  ip: 'IP address fields',
  domain: 'Domain fields',
  url: 'URL fields',
  md5: 'MD5 fields',
  sha1: 'SHA-1 fields',
  sha256: 'SHA-256 fields',
  cve: 'CVE fields',
};
/** Laying out megabytes of text would stall the page. */
const LONGEST_SHOWN = 40_000;

export type HuntProps = {
  language: HuntLanguage;
  lines: Line[];
  name: string;
  settings: Pick<Settings, 'huntFields' | 'ownPivots'>;
  /** The user has asked for this very value, so it is hunted even if it is internal or benign. */
  isOneValue?: boolean;
};

export function HuntForm({ language, lines, name, settings, isOneValue = false }: HuntProps) {
  const { defaults, fileEnding } = LANGUAGES[language];
  const saved = settings.huntFields;
  const [own, setOwn] = useState(saved[language] ?? {});
  const [range, setRange] = useState<HuntRange>({ days: 30 });
  const [keep, setKeep] = useState({ internal: isOneValue, benign: isOneValue });
  const [wanted, setWanted] = useState(0);
  const { error: failure, attempt } = useAttempt();
  const fields = { ...defaults, ...own };
  const { values, remarks } = useMemo(() => targetsOf(lines, keep), [lines, keep]);
  const kinds = (Object.keys(FIELD_WORDS) as (keyof HuntFields)[]).filter(
    (kind) => kind === 'scope' || values.has(kind) || (kind === 'url' && values.has('domain')),
  );
  const { parts = [], error } = useMemo(() => {
    try {
      return { parts: huntOf(lines, { language, fields: own, range, keep, name, now: Date.now() }) };
    } catch (cause) {
      return { error: messageOf(cause) };
    }
  }, [lines, own, range, keep]);
  const at = Math.min(wanted, parts.length - 1);
  const query = parts[at] ?? '';
  const siems = settings.ownPivots.filter((link) => takesQuery(link) && languageOf(link) === language);

  const remember = (next: typeof own) =>
    send({
      type: 'change-settings',
      changes: { huntFields: { ...saved, [language]: next } },
      seen: { huntFields: saved },
    });
  function rememberIfValid(kind: keyof HuntFields): void {
    try {
      namesOf(language, kind, fields[kind]);
    } catch {
      // The hunt already shows what is wrong with it.
      return;
    }
    if (!(kind === 'scope' && error)) attempt(() => remember({ ...saved[language], [kind]: fields[kind] }));
  }
  function reset(): void {
    setOwn({});
    attempt(() => remember({}));
  }
  function openIn(siem: OwnPivot): Promise<void> {
    // This throws for a query that is too long, before it is handed to the worker.
    huntLink(siem, query);
    return send({ type: 'open-hunt', name: siem.name, query });
  }
  return (
    <>
      <div class="line">
        <TimeRange range={range} onRange={setRange} />
        {!isOneValue &&
          (['internal', 'benign'] as const).map((each) => (
            <Check
              key={each}
              label={`Keep ${each} values`}
              checked={keep[each]}
              onChange={(is) => setKeep({ ...keep, [each]: is })}
            />
          ))}
      </div>
      <div class="columns">
        {kinds.map((kind) => (
          <label key={kind} class="field">
            <span>{FIELD_WORDS[kind]}</span>
            <input
              class="mono"
              spellcheck={false}
              value={fields[kind]}
              onInput={(event) => setOwn({ ...own, [kind]: event.currentTarget.value })}
              onChange={() => rememberIfValid(kind)}
            />
          </label>
        ))}
      </div>
      <Failure error={error ?? failure} />
      {parts.length > 1 && (
        <div class="line">
          <select aria-label="Part" value={at} onChange={(event) => setWanted(Number(event.currentTarget.value))}>
            {parts.map((_, each) => (
              <option key={each} value={each}>
                Part {each + 1} of {parts.length}
              </option>
            ))}
          </select>
          <strong>One query cannot hold all these values. Run every part.</strong>
        </div>
      )}
      <textarea
        class="mono"
        aria-label="Query"
        readOnly
        value={
          query.length > LONGEST_SHOWN ? `${query.slice(0, LONGEST_SHOWN)}\n… Copy or save it to get the rest.` : query
        }
      />
      {!isOneValue && <p class="muted">{remarks.join(' ')}</p>}
      <div class="line">
        {siems.map((siem) => (
          <button
            key={siem.name}
            type="button"
            class="primary"
            disabled={!query}
            onClick={() => attempt(() => openIn(siem))}
          >
            Open in {siem.name}
          </button>
        ))}
        {query && (
          <CopyButton
            label={parts.length > 1 ? `Copy part ${at + 1}` : 'Copy the query'}
            text={query}
            isPrimary={!siems.length}
          />
        )}
        <button
          type="button"
          disabled={!query}
          onClick={() => download(name, fileEnding, 'text/plain', parts.join(language === 'sigma' ? '---\n' : '\n'))}
        >
          {parts.length > 1 ? 'Save all parts as a file' : 'Save as a file'}
        </button>
        {Object.keys(own).length > 0 && (
          <button type="button" class="link" onClick={reset}>
            Reset the fields
          </button>
        )}
      </div>
    </>
  );
}
