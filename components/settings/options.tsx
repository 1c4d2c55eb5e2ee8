import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import { Failure } from '@/components/ui/failure';
import { LookupField } from '@/components/ui/lookup-field';
import type { Status } from '@/lib/features/settings/status';
import { hashToRoute } from '@/lib/platform/messages/routes';
import { send } from '@/lib/platform/messages/send';
import { Files } from '@/components/files/files';
import { TopBar } from '@/components/ui/top-bar';
import { useReply } from '@/components/ui/use-reply';
import { useSettings } from '@/components/ui/use-settings';
import { useTypedLookup } from '@/components/card/use-typed-lookup';
import { Advanced } from './advanced';
import { Cache } from './cache';
import { Panel } from './fields';
import { FreeLists } from './free-lists';
import { Managed } from './managed';
import { Hover, IgnorePrompt, Marks } from './marks';
import { Pivots } from './pivots';
import { SetUp } from './set-up';
import { Automatic, Sites } from './sites';
import { Sources } from './sources';
import { YourData } from './your-data';
import './options.css';

const SECTIONS = {
  'set-up': 'Set-up',
  sources: 'Second opinions',
  lookup: 'Look up',
  sites: 'Sites',
  marks: 'Marks',
  hover: 'Hover',
  links: 'Open in',
  automatic: 'Automatic checks',
  cache: 'Cache and history',
  advanced: 'Advanced',
  data: 'Your data',
};

function Lookup() {
  const { card, lookUp } = useTypedLookup(browser.extension.inIncognitoContext);
  return (
    <Panel id="lookup" title="Look up">
      <LookupField hasButton onLookUp={lookUp} />
      {card}
      <Files place="options" isPrivate={browser.extension.inIncognitoContext} />
    </Panel>
  );
}

function Parts({ status }: { status: Status }) {
  const { error, ...own } = useSettings(status);
  const part = { ...own, policy: status.policy };
  const route = hashToRoute(location.hash);
  return (
    <>
      {error && (
        <div class="panel failed">
          <Failure error={`The change was not stored: ${error}`} />
        </div>
      )}
      {route.view === 'ignore' && <IgnorePrompt {...part} text={route.text} />}
      <Managed policy={status.policy} />
      <SetUp status={status} />
      {!status.hasKey && !status.policy.lockSubscriptions && <FreeLists />}
      <Sources {...part} sources={status.sources} />
      <Lookup />
      <Sites {...part} />
      <Marks {...part} />
      <Hover {...part} />
      <Pivots {...part} />
      <Automatic {...part} usage={status.usage} />
      <Cache {...part} />
      <Advanced {...part} />
    </>
  );
}

export function Options() {
  const { value, error } = useReply(() => send({ type: 'status' }));
  // Erasing starts every part afresh, which also drops what was typed, tested or looked up here.
  const [erasures, setErasures] = useState(0);
  return (
    <>
      <TopBar current="settings" />
      <main class="page stack">
        <nav class="sections" aria-label="Sections">
          {Object.entries(SECTIONS).map(([id, name]) => (
            <a key={id} href={`#${id}`}>
              {name}
            </a>
          ))}
        </nav>
        <Failure error={error && `The settings could not be read: ${error} Reload this page to try again.`} />
        {value && <Parts key={erasures} status={value} />}
        {value && <YourData status={value} onErased={() => setErasures((count) => count + 1)} />}
      </main>
    </>
  );
}
