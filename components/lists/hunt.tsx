import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { Check } from '@/components/ui/choices';
import { CopyButton } from '@/components/ui/copy-button';
import { Failure } from '@/components/ui/failure';
import { IconButton } from '@/components/ui/icon';
import { dayOf } from '@/components/ui/words';
import {
  DEFAULT_FIELDS,
  HUNT_NAMES,
  huntOf,
  type HuntKind,
  type HuntLanguage,
} from '@/lib/features/lists/export/hunts';
import { actionable, leftOutWords } from '@/lib/features/lists/export/selection';
import type { Line } from '@/lib/features/lists/line';
import { isAddress } from '@/lib/intel/indicator';
import { messageOf, send } from '@/lib/platform/messages/send';
import type { Settings } from '@/lib/platform/settings/schema';
import { download } from '@/components/ui/download';
import { useAttempt } from '@/components/ui/use-reply';

const FIELD_WORDS: Record<'scope' | HuntKind, string> = {
  scope: 'Where to search',
  ip: 'IP address fields',
  domain: 'Domain fields',
  url: 'URL fields',
  md5: 'MD5 fields',
  sha1: 'SHA-1 fields',
  sha256: 'SHA-256 fields',
  cve: 'CVE fields',
};
const ENDINGS: Record<HuntLanguage, string> = { splunk: 'spl', kql: 'kql', elastic: 'esql', sigma: 'yml' };
const DAYS = [1, 7, 30, 90];
/** Laying out megabytes of text would stall the page. */
const LONGEST_SHOWN = 40_000;

type Range = Parameters<typeof huntOf>[1]['range'];

function TimeRange({ range, onRange }: { range: Range; onRange: (range: Range) => void }) {
  const between = { from: dayOf(Date.now() - 7 * 86_400_000), to: dayOf(Date.now()) };
  return (
    <>
      <select
        aria-label="Time range"
        value={'days' in range ? range.days : ''}
        onChange={({ currentTarget: { value } }) => onRange(value ? { days: Number(value) } : between)}
      >
        {DAYS.map((days) => (
          <option key={days} value={days}>
            Last {days === 1 ? '24 hours' : `${days} days`}
          </option>
        ))}
        <option value="">Between two days (UTC)</option>
      </select>
      {'from' in range &&
        (['from', 'to'] as const).map((end) => (
          <input
            key={end}
            type="date"
            aria-label={end === 'from' ? 'First day' : 'Last day'}
            value={range[end]}
            onChange={(event) => onRange({ ...range, [end]: event.currentTarget.value })}
          />
        ))}
    </>
  );
}

type Props = {
  language: HuntLanguage;
  lines: Line[];
  /** Which rows the lines are, in words: "9 ticked rows". */
  rows: string;
  name: string;
  saved: Settings['huntFields'];
  onClose: () => void;
};

export function Hunt({ language, lines, rows, name, saved, onClose }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const [own, setOwn] = useState(saved[language] ?? {});
  const [range, setRange] = useState<Range>({ days: 30 });
  const [keep, setKeep] = useState({ internal: false, benign: false });
  const { error: unsaved, attempt } = useAttempt();
  const fields = { ...DEFAULT_FIELDS[language], ...own };
  const selection = useMemo(() => actionable(lines, keep), [keep]);
  const { kept } = selection;
  const kinds = useMemo(
    () => [...new Set(kept.map(({ indicator }) => (isAddress(indicator) ? 'ip' : indicator.type)))],
    [kept],
  );
  const { query = '', error } = useMemo(() => {
    try {
      return { query: huntOf(lines, { language, fields, range, keep, name, now: Date.now() }) };
    } catch (failure) {
      return { error: messageOf(failure) };
    }
  }, [own, range, keep]);

  const remember = (next: typeof own) =>
    attempt(() =>
      send({
        type: 'change-settings',
        changes: { huntFields: { ...saved, [language]: next } },
        seen: { huntFields: saved },
      }),
    );
  function reset(): void {
    setOwn({});
    remember({});
  }
  return (
    <dialog ref={dialog} class="panel hunt" aria-label={`${HUNT_NAMES[language]} query`} onClose={onClose}>
      <div class="stack">
        <div class="line heading">
          <h2>
            {HUNT_NAMES[language]}{' '}
            <span class="muted">
              {kept.length < lines.length ? `${kept.length.toLocaleString('en')} of ${rows}` : rows}
            </span>
          </h2>
          <IconButton name="close" label="Close" onClick={() => dialog.current?.close()} />
        </div>
        <div class="line">
          <TimeRange range={range} onRange={setRange} />
          <Check
            label="Keep internal values"
            checked={keep.internal}
            onChange={(internal) => setKeep({ ...keep, internal })}
          />
          <Check label="Keep benign values" checked={keep.benign} onChange={(benign) => setKeep({ ...keep, benign })} />
        </div>
        <div class="columns">
          {(Object.keys(FIELD_WORDS) as (keyof typeof FIELD_WORDS)[])
            .filter((kind) => kind === 'scope' || kinds.includes(kind))
            .map((kind) => (
              <label key={kind} class="field">
                <span>{FIELD_WORDS[kind]}</span>
                <input
                  class="mono"
                  spellcheck={false}
                  value={fields[kind]}
                  onInput={(event) => setOwn({ ...own, [kind]: event.currentTarget.value })}
                  onChange={() => remember({ ...saved[language], [kind]: fields[kind] })}
                />
              </label>
            ))}
        </div>
        <Failure error={error ?? unsaved} />
        <textarea
          class="mono"
          aria-label="Query"
          readOnly
          value={
            query.length > LONGEST_SHOWN
              ? `${query.slice(0, LONGEST_SHOWN)}\n… Copy or save it to get the rest.`
              : query
          }
        />
        <div class="line">
          {query && <CopyButton label="Copy the query" text={query} isPrimary />}
          <button
            type="button"
            disabled={!query}
            onClick={() => download(name, ENDINGS[language], 'text/plain', query)}
          >
            Save as a file
          </button>
          <span class="muted">{leftOutWords(selection)}</span>
          {Object.keys(own).length > 0 && (
            <button type="button" class="link" onClick={reset}>
              Reset the fields
            </button>
          )}
        </div>
      </div>
    </dialog>
  );
}
