import { Fragment } from 'preact';
import { counted } from '@/lib/intel/counted';
import { joined } from '@/components/ui/words';
import type { Policy } from '@/lib/platform/settings/policy';
import { Panel } from './fields';

const SECRET_WORDS =
  'Supplied. It is less private than a typed one: the browser’s policy page, and other programs on this machine, can show it.';

function lockedIn(policy: Policy): [string, string][] {
  const { address, hasKey, hasFeedToken, ownDomains, ownNetworks, sites, ownPivots, fixed, listBudget } = policy;
  const { lockSites, lockPivots, forbidUploads, forbidUrlScans } = policy;
  const rows = {
    Address: address === null ? 'Not usable, so nothing is sent' : address,
    Key: hasKey && SECRET_WORDS,
    'Feed token': hasFeedToken && (hasKey ? 'Supplied, like the key' : SECRET_WORDS),
    'Never sent': [...ownDomains, ...ownNetworks].join(', '),
    Sites: joined(
      [
        sites.length > 0 && counted(sites.length, 'rule'),
        lockSites && 'no others',
        fixed.defaultLevel && `by default ${fixed.defaultLevel}`,
      ],
      ', ',
    ),
    Links: joined([...ownPivots.map(({ name }) => name), lockPivots && 'no others'], ', '),
    Automatic: joined(
      [
        fixed.autoCheck !== undefined && (fixed.autoCheck ? 'On' : 'Off'),
        fixed.autoBudget && `${counted(fixed.autoBudget, 'lookup')} a day`,
      ],
      ', ',
    ),
    Lists: listBudget !== undefined && `Up to ${counted(listBudget, 'lookup')} a run`,
    Subscriptions: joined(
      [
        policy.subscriptionCount > 0 && counted(policy.subscriptionCount, 'list'),
        policy.lockSubscriptions && 'no others',
        fixed.catalogueMirror && `public lists from ${fixed.catalogueMirror}`,
      ],
      ', ',
    ),
    Sources: joined([...policy.sources.map(({ name }) => name), policy.lockSources && 'no others'], ', '),
    Forbidden: joined([...policy.forbiddenSources, forbidUploads && 'Uploads', forbidUrlScans && 'URL scans'], ', '),
  };
  return Object.entries(rows).flatMap(([name, words]) => (words ? [[name, words]] : []));
}

export function Managed({ policy }: { policy: Policy }) {
  const rows = lockedIn(policy);
  if (!policy.keys.length && !policy.faults.length) return null;
  return (
    <Panel title="Locked by your organisation" about="A policy sets these. Ask your administrator to change them.">
      <dl class="rows">
        {rows.map(([name, words]) => (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{words}</dd>
          </Fragment>
        ))}
        <dt>Keys in force</dt>
        <dd class="mono">{policy.keys.join(', ') || 'None'}</dd>
      </dl>
      <p class="muted">
        A key that is not listed has no effect. The browser drops a misspelt key, or a value of the wrong type, before
        IOC Loupe sees it. An administrator can check this at{' '}
        {import.meta.env.FIREFOX ? 'about:policies' : 'chrome://policy'}.
      </p>
      {[...new Set(policy.faults)].map((fault) => (
        <p key={fault} class="warning">
          The policy has a fault. {fault}
        </p>
      ))}
    </Panel>
  );
}
