import { FILTER_WORDS } from '@/components/report/threat-reports';
import { useKeptState } from '@/components/ui/use-kept-state';
import { joinValues, splitValues } from '@/lib/intel/filter-values';
import { FLAG_FILTERS, LIST_FILTERS, type FlagFilter, type ListFilter, type Search } from '@/lib/intel/threat-reports';

const CHOICES: Partial<Record<ListFilter, string[]>> = {
  severity: ['Critical', 'High', 'Low'],
  category: [
    'Incident Analysis',
    'Malware Analysis',
    'Vulnerability Analysis',
    'Summary Report',
    'Security News',
    'Incident Response',
  ],
  type: [
    'APT',
    'Ransomware',
    'Supply Chain Attack',
    'Phishing',
    'Data Leakage',
    'Data Breach',
    'Crypto Mining',
    'DDoS',
    'Financial Theft',
    'Others',
  ],
};

const EXAMPLES: Partial<Record<ListFilter, string>> = {
  region: 'France; Japan',
  regionCode: 'FR; JP',
  org: 'Example, Inc.; Sample Bank',
  industry: 'Healthcare',
  orgIndustry: 'Automotive',
  orgRegion: 'DE',
};

const FLAG_WORDS: Record<FlagFilter, string> = {
  hasIndicators: 'With IOCs',
  hasCves: 'With CVEs',
  hasRules: 'With detection rules',
  labOnly: 'From the vendor’s own lab',
};

function searchIn(form: FormData): Search {
  const given = (name: string) => form.getAll(name).filter((value) => typeof value === 'string');
  const [query, from, to] = ['query', 'from', 'to'].map((name) => given(name)[0]?.trim() || undefined);
  const search: Search = { query, from, to };
  for (const name of LIST_FILTERS)
    search[name] = CHOICES[name] ? given(name) : given(name).flatMap((text) => splitValues(name, text));
  for (const name of FLAG_FILTERS) if (form.has(name)) search[name] = true;
  return search;
}

function Choices({ name, chosen }: { name: ListFilter; chosen: string[] }) {
  const isChosen = (choice: string) => chosen.some((each) => each.toLowerCase() === choice.toLowerCase());
  const known = CHOICES[name] ?? [];
  // A bookmark may name a value that is not offered here, and searching again must not drop it.
  const others = chosen.filter((each) => !known.some((choice) => choice.toLowerCase() === each.toLowerCase()));
  return (
    <fieldset class="field">
      <legend>
        {FILTER_WORDS[name]}
        {name === 'type' && <span class="muted"> (narrows incident analyses only)</span>}
      </legend>
      <div class="line">
        {[...known, ...others].map((choice) => (
          <label key={choice} class="check">
            <input type="checkbox" name={name} value={choice} defaultChecked={isChosen(choice)} />
            {choice}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function SearchForm({ search, onSearch }: { search: Search; onSearch: (search: Search) => void }) {
  const [isOpen, setOpen] = useKeptState('filters', false);
  const inUse = [...LIST_FILTERS, ...FLAG_FILTERS, 'from', 'to'].filter((name) => name in search).length;
  return (
    <form
      class="stack report-search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(searchIn(new FormData(event.currentTarget)));
      }}
    >
      <div class="lookup-field">
        <input
          name="query"
          type="search"
          aria-label="Keywords"
          placeholder="Actor, malware, product, indicator or CVE"
          defaultValue={search.query}
        />
        <button type="submit" class="primary">
          Search
        </button>
      </div>
      <details class="panel" open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Filters{inUse > 0 && <strong> ({inUse} in use)</strong>}</summary>
        <div class="stack">
          {(['severity', 'category', 'type'] as const).map((name) => (
            <Choices key={name} name={name} chosen={search[name] ?? []} />
          ))}
          <div class="columns">
            {LIST_FILTERS.filter((name) => !CHOICES[name]).map((name) => (
              <label key={name} class="field">
                <span>{FILTER_WORDS[name]}</span>
                <input name={name} placeholder={EXAMPLES[name]} defaultValue={joinValues(name, search[name] ?? [])} />
              </label>
            ))}
            {(['from', 'to'] as const).map((name) => (
              <label key={name} class="field">
                <span>Published {name === 'to' ? 'until' : 'from'}</span>
                <input name={name} type="date" defaultValue={search[name]} />
              </label>
            ))}
          </div>
          <div class="line">
            {FLAG_FILTERS.map((name) => (
              <label key={name} class="check">
                <input type="checkbox" name={name} defaultChecked={search[name]} />
                {FLAG_WORDS[name]}
              </label>
            ))}
          </div>
          <div class="line">
            <button type="submit">Apply filters</button>
            <button
              type="button"
              class="link"
              onClick={({ currentTarget: { form } }) => form && onSearch({ query: searchIn(new FormData(form)).query })}
            >
              Clear filters
            </button>
            <span class="muted">Separate several values with semicolons.</span>
          </div>
        </div>
      </details>
    </form>
  );
}
