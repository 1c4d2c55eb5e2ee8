import { Check, LEVEL_WORDS, LevelPicker } from '@/components/ui/choices';
import { Failure } from '@/components/ui/failure';
import { send } from '@/lib/platform/messages/send';
import { ruleFor, siteLevel } from '@/lib/platform/settings/levels';
import { isSiteLocked, LOCKED } from '@/lib/platform/settings/locks';
import type { Policy } from '@/lib/platform/settings/policy';
import type { Settings, SiteRule } from '@/lib/platform/settings/schema';
import { useAttempt } from '@/components/ui/use-reply';

type Props = {
  site: string;
  frameSites: readonly string[];
  settings: Settings;
  policy: Policy;
  isPrivate: boolean;
  /** Leaves out the sentence that explains the level. */
  isBrief: boolean;
};

const shortName = (origin: string) => (origin === 'file://' ? 'Local files' : origin.replace(/^https?:\/\//, ''));

export function SiteLevel({ site, frameSites, settings, policy, isPrivate, isBrief }: Props) {
  const { error, attempt } = useAttempt();
  const setSite = (rule: SiteRule) => attempt(() => send({ type: 'set-site', rule }));
  const rule = ruleFor(settings.sites, site);
  const own = rule?.origin === site ? rule : undefined;
  const level = siteLevel(settings, site);
  const isLocked = isSiteLocked(policy, site);
  const offered =
    level === 'console' && !isPrivate
      ? frameSites.filter((each) => siteLevel(settings, each) !== 'console' && !isSiteLocked(policy, each))
      : [];
  return (
    <section class="site">
      <div class="title">
        <h2 title={site}>{shortName(site)}</h2>
        <LevelPicker
          label="Level of this site"
          level={level}
          disabled={isPrivate || isLocked}
          onChange={(next) => setSite({ origin: site, subdomains: own?.subdomains ?? false, level: next })}
        />
      </div>
      <div class="more stack">
        {isPrivate ? (
          <p class="muted">A level is stored, so it cannot be set from a private window.</p>
        ) : (
          !isBrief && <p class="muted">{LEVEL_WORDS[level].meaning}</p>
        )}
        {isLocked && <p class="muted">{LOCKED}</p>}
        {rule && !own && !isLocked && (
          <p class="muted">Set by the rule for {shortName(rule.origin)} and its subdomains.</p>
        )}
        {own && !isBrief && /[a-z](?::\d+)?$/.test(site) && (
          <Check
            label="Subdomains too"
            checked={own.subdomains}
            disabled={isPrivate || isLocked}
            onChange={(subdomains) => setSite({ ...own, subdomains })}
          />
        )}
        {offered.map((origin) => (
          <p key={origin}>
            A frame here is from <span class="mono">{shortName(origin)}</span>.{' '}
            <button
              type="button"
              class="link"
              aria-label={`Make ${shortName(origin)} Console too`}
              onClick={() => setSite({ origin, subdomains: false, level: 'console' })}
            >
              Make it Console too
            </button>
          </p>
        ))}
        <Failure error={error} />
      </div>
    </section>
  );
}
