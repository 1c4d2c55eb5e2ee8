import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import '@/components/report/report.css';
import type { Action } from '@/lib/platform/messages/shapes';
import { routeToHash, hashToRoute, type Route } from '@/lib/platform/messages/routes';
import { ListsView } from '@/components/lists/lists-view';
import { FeedsView } from '@/components/feeds/feeds-view';
import { HuntView } from '@/components/hunts/hunt-view';
import { Files } from '@/components/files/files';
import { TeamView } from '@/components/team/team-view';
import { TopBar } from '@/components/ui/top-bar';
import { joined } from '@/components/ui/words';
import { FromPrivate } from './from-private';
import { HistoryView } from './history-view';
import { LookupView, Unreadable } from './lookup-view';
import { ReportsView, ReportView } from './reports-view';
import { followScroll } from './scroll';
import './workbench.css';

type Visit = { route: Route; action: Action; turn: number };

const TABS = {
  lookup: 'lookup',
  unreadable: 'lookup',
  hunt: 'lookup',
  private: 'lookup',
  ignore: 'lookup',
  bulk: 'bulk',
  files: 'files',
  reports: 'reports',
  report: 'reports',
  feeds: 'feeds',
  team: 'team',
  history: 'history',
} as const;

const TITLES: Record<Route['view'], string> = {
  lookup: 'Lookup',
  unreadable: 'Lookup',
  private: 'Lookup',
  ignore: 'Lookup',
  hunt: 'Hunt',
  bulk: 'Lists',
  files: 'Files',
  reports: 'Threat reports',
  report: 'Threat report',
  feeds: 'Feeds',
  team: 'Team',
  history: 'History',
};

const LONGEST_TITLE = 80;

/** The value comes first, so that a row of tabs can be told apart. */
const titleOf = (route: Route): string =>
  joined(['text' in route && route.text.slice(0, LONGEST_TITLE), TITLES[route.view]]);

let turns = 0;

/** Only the first visit to an entry of the history may spend: Back, a reload or a restored tab shows what is known. */
function visit(): Visit {
  const action = history.state ? 'known' : 'click';
  if (!history.state) history.replaceState({ entry: crypto.randomUUID() }, '');
  return { route: hashToRoute(location.hash), action, turn: ++turns };
}

function View({ route, action, onGo }: Omit<Visit, 'turn'> & { onGo: (route: Route) => void }) {
  switch (route.view) {
    case 'private':
      return <FromPrivate ticket={route.ticket} onGo={onGo} />;
    case 'reports':
      return <ReportsView {...route} onGo={onGo} />;
    case 'report':
      return <ReportView id={route.id} onGo={onGo} />;
    case 'hunt':
      return <HuntView text={route.text} />;
    case 'bulk':
      return <ListsView {...route} />;
    case 'files':
      return (
        <section class="panel stack narrow-page">
          <Files place="workbench" isPrivate={false} />
        </section>
      );
    case 'unreadable':
      return <Unreadable onGo={onGo} />;
    case 'feeds':
      return <FeedsView />;
    case 'team':
      return <TeamView toClear={route.text} />;
    case 'history':
      return <HistoryView />;
    default:
      return <LookupView text={route.view === 'lookup' ? route.text : ''} action={action} onGo={onGo} />;
  }
}

export function Workbench() {
  const [{ route, action, turn }, setVisit] = useState(visit);
  useEffect(() => {
    const onHashChange = () => setVisit(visit());
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);
  useLayoutEffect(() => {
    const life = new AbortController();
    followScroll(life.signal);
    return () => life.abort();
  }, [turn]);

  useLayoutEffect(() => void (document.title = `${titleOf(route)} · IOC Loupe`), [turn]);

  function go(next: Route): void {
    const hash = routeToHash(next);
    history[hash === location.hash || route.view === 'private' ? 'replaceState' : 'pushState'](null, '', hash);
    setVisit(visit());
  }

  return (
    <>
      <TopBar current={TABS[route.view]} />
      <main class="page stack">
        {/* Only Firefox opens an extension's page in a private window. */}
        {browser.extension.inIncognitoContext ? (
          <p class="panel empty">The workbench stores what it shows, so it works only in a normal window.</p>
        ) : (
          <View key={turn} route={route} action={action} onGo={go} />
        )}
      </main>
    </>
  );
}
