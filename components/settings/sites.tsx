import { Check, LEVEL_WORDS, LevelPicker } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import type { Usage } from '@/lib/features/settings/status';
import { withRule } from '@/lib/platform/settings/levels';
import { isSiteLocked, LOCKED } from '@/lib/platform/settings/locks';
import type { SiteRule } from '@/lib/platform/settings/schema';
import { parseSite } from '@/lib/platform/settings/typed-values';
import { useAttempt } from '@/components/ui/use-reply';
import { AddField, NumberField, Panel, RemovableList, type PartProps } from './fields';

export function Sites({ settings: { sites }, policy, change }: PartProps) {
  const { error, attempt } = useAttempt();
  const setRule = (rule: SiteRule) => change({ sites: withRule(sites, rule) });
  const isLocked = ({ origin }: SiteRule) => isSiteLocked(policy, origin);
  function add(typed: string): void {
    const site = parseSite(typed);
    if (isSiteLocked(policy, site.origin)) throw new Error(LOCKED);
    // Adding a site again takes nothing away from its rule.
    const known = sites.find(({ origin }) => origin === site.origin);
    setRule({
      origin: site.origin,
      subdomains: site.subdomains || Boolean(known?.subdomains),
      level: known?.level ?? 'mark',
    });
  }
  return (
    <Panel id="sites" title="Sites" about="The popup sets the level of the site that you are on.">
      <dl class="rows">
        {Object.values(LEVEL_WORDS).flatMap(({ name, meaning }) => [
          <dt key={name}>{name}</dt>,
          <dd key={meaning}>{meaning}</dd>,
        ])}
      </dl>
      <RemovableList
        items={sites}
        isLocked={isLocked}
        removal={(rule) => `Remove ${rule.origin}`}
        onChange={(rest) => change({ sites: rest })}
      >
        {(rule) => (
          <>
            <span class="mono">{rule.origin}</span>
            <Check
              label="Subdomains too"
              checked={rule.subdomains}
              disabled={isLocked(rule)}
              onChange={(subdomains) => setRule({ ...rule, subdomains })}
            />
            <LevelPicker
              label={`Level of ${rule.origin}`}
              level={rule.level}
              disabled={isLocked(rule)}
              onChange={(level) => setRule({ ...rule, level })}
            />
          </>
        )}
      </RemovableList>
      {!policy.lockSites && (
        <AddField
          label="Site to add"
          placeholder="https://soc.example.com or *.example.com"
          button="Add site"
          onAdd={add}
          attempt={attempt}
        />
      )}
      <Failure error={error} />
    </Panel>
  );
}

export function Automatic({ settings, policy: { fixed }, change, usage }: PartProps & { usage: Usage }) {
  return (
    <Panel
      id="automatic"
      title="Automatic checks"
      about="These spend quota without a click. Only a URL’s host is sent."
    >
      <Check
        label="On Console sites, look up the rows that stay on screen"
        checked={settings.autoCheck}
        disabled={fixed.autoCheck !== undefined}
        onChange={(autoCheck) => change({ autoCheck })}
      />
      {settings.autoCheck && (
        <>
          <NumberField
            label="Daily budget, in lookups"
            value={settings.autoBudget}
            disabled={fixed.autoBudget !== undefined}
            min={1}
            max={100_000}
            onChange={(autoBudget) => change({ autoBudget })}
          />
          <p class="muted">
            {usage.automatic} of {settings.autoBudget} used today.
          </p>
        </>
      )}
      <Check
        label="Check every IP and domain for compromise (one more lookup each)"
        checked={settings.autoCompromise}
        onChange={(autoCompromise) => change({ autoCompromise })}
      />
    </Panel>
  );
}
