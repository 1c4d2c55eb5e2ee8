import { Check } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import {
  HUNT_LANGUAGES,
  languageOf,
  PIVOT_KINDS,
  PIVOTS,
  takesQuery,
  templateFault,
  type OwnPivot,
  type PivotKind,
} from '@/lib/platform/settings/pivot-templates';
import { LANGUAGES } from '@/lib/features/hunts';
import { isPivotLocked } from '@/lib/platform/settings/locks';
import { useAttempt } from '@/components/ui/use-reply';
import { Panel, RemovableList, type PartProps } from './fields';

const KIND_WORDS: Record<PivotKind, string> = { ip: 'IPs', domain: 'domains', hash: 'hashes', cve: 'CVEs' };

function pivotIn(form: FormData, taken: readonly { name: string }[]): OwnPivot {
  const [name = '', template = ''] = ['name', 'template'].map((field) => String(form.get(field)).trim());
  const kinds = PIVOT_KINDS.filter((kind) => form.has(kind));
  const isTaken = taken.some((pivot) => pivot.name.toLowerCase() === name.toLowerCase());
  const fault =
    (!name && 'Give the link a name.') ||
    (isTaken && `There is already a link named “${name}”.`) ||
    (!kinds.length && 'Choose at least one type.') ||
    templateFault(template);
  if (fault) throw new Error(fault);
  const language = HUNT_LANGUAGES.find((each) => each === form.get('language'));
  return { name, template, kinds, ...(takesQuery({ template }) && { language: languageOf({ template, language }) }) };
}

export function Pivots({ settings: { hiddenPivots, ownPivots }, policy, change }: PartProps) {
  const { error, attempt } = useAttempt();
  function add(form: HTMLFormElement): void {
    change({ ownPivots: [...ownPivots, pivotIn(new FormData(form), [...PIVOTS, ...ownPivots])] });
    form.reset();
  }
  const show = (name: string, isShown: boolean) =>
    change({ hiddenPivots: isShown ? hiddenPivots.filter((each) => each !== name) : [...hiddenPivots, name] });
  return (
    <Panel
      id="links"
      title="Open in"
      about="The sites that a card offers. An internal value is offered only to links on your own or other internal hosts."
    >
      <div class="columns narrow">
        {PIVOTS.map(({ name }) => (
          <Check
            key={name}
            label={name}
            disabled={policy.lockPivots}
            checked={!hiddenPivots.includes(name)}
            onChange={(isShown) => show(name, isShown)}
          />
        ))}
      </div>
      <RemovableList
        items={ownPivots}
        isLocked={({ name }) => isPivotLocked(policy, name)}
        removal={(pivot) => `Remove ${pivot.name}`}
        onChange={(rest) => change({ ownPivots: rest })}
      >
        {(pivot) => (
          <span>
            <strong>{pivot.name}</strong>{' '}
            <span class="muted">
              {takesQuery(pivot) && `hunts in ${LANGUAGES[languageOf(pivot)].name} `}for{' '}
              {pivot.kinds.map((kind) => KIND_WORDS[kind]).join(', ')}
            </span>
            <br />
            <span class="mono">{pivot.template}</span>
          </span>
        )}
      </RemovableList>
      {!policy.lockPivots && (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            attempt(() => add(event.currentTarget));
          }}
        >
          <div class="line">
            <input
              name="name"
              class="name"
              aria-label="Name of the link"
              placeholder="Our SIEM"
              maxLength={40}
              required
            />
            <input
              name="template"
              aria-label="Template of the link"
              placeholder="https://siem.example.com/search?q={value}"
              spellcheck={false}
              required
            />
            <button type="submit">Add link</button>
          </div>
          <div class="line">
            {PIVOT_KINDS.map((kind) => (
              <label key={kind} class="check">
                <input type="checkbox" name={kind} defaultChecked />
                For {KIND_WORDS[kind]}
              </label>
            ))}
          </div>
          <label class="line">
            <span class="muted">
              With {'{query}'} in place of {'{value}'}, the link opens a hunt in
            </span>
            <select name="language">
              <option value="">the language that its address suggests</option>
              {HUNT_LANGUAGES.map((each) => (
                <option key={each} value={each}>
                  {LANGUAGES[each].name}
                </option>
              ))}
            </select>
          </label>
        </form>
      )}
      <Failure error={error} />
    </Panel>
  );
}
