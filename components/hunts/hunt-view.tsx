// The hunt for one value, which a card opens. Nothing is looked up.
import { useMemo, useState } from 'preact/hooks';
import { lineOf } from '@/components/card/line';
import { Failure } from '@/components/ui/failure';
import { useReply } from '@/components/ui/use-reply';
import { LANGUAGES } from '@/lib/features/hunts';
import { readValue } from '@/lib/finder';
import { send } from '@/lib/platform/messages/send';
import { HUNT_LANGUAGES, languageOf, takesQuery, type HuntLanguage } from '@/lib/platform/settings/pivot-templates';
import { HuntForm } from './hunt-form';

export function HuntView({ text }: { text: string }) {
  const indicator = readValue(text);
  const status = useReply(() => send({ type: 'status' }));
  const known = useReply(async () => indicator && send({ type: 'look-up', indicator, action: 'known' }));
  const lines = useMemo(
    () => known.value && [lineOf({ indicator: known.value.indicator, count: 1, sources: [] }, known.value.findings)],
    [known.value],
  );
  const [chosen, setChosen] = useState<HuntLanguage>();
  if (!indicator) return <p class="panel empty">That is not a domain, IP address, URL, hash or CVE id.</p>;
  if (!status.value || !lines) return <Failure error={status.error ?? known.error} />;

  const { settings } = status.value;
  const siem = settings.ownPivots.find(takesQuery);
  // The user's SIEM link, or the fields that they have changed, show which language they use.
  const usual = siem
    ? languageOf(siem)
    : HUNT_LANGUAGES.find((each) => Object.keys(settings.huntFields[each] ?? {}).length);
  const language = chosen ?? usual ?? 'splunk';
  return (
    <section class="panel hunt stack narrow-page">
      <h2>
        Hunt for <span class="mono">{text}</span>
      </h2>
      <fieldset class="segments" aria-label="Language">
        {HUNT_LANGUAGES.map((each) => (
          <label key={each}>
            <input type="radio" name="language" checked={each === language} onChange={() => setChosen(each)} />
            {LANGUAGES[each].name}
          </label>
        ))}
      </fieldset>
      <HuntForm key={language} {...{ language, lines, settings }} name="One value" isOneValue />
    </section>
  );
}
