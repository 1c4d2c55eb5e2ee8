import { useEffect, useState } from 'preact/hooks';
import { LookupField } from '@/components/lookup-field';
import type { Action } from '@/lib/messages/requests';
import { hashOf, routeOf, routeText, type Route } from '@/lib/messages/routes';
import { TopBar } from '../top-bar';
import { FromPrivate } from './from-private';
import { LookupView } from './lookup-view';
import './workbench.css';

type Visit = { route: Route; action: Action; turn: number };

let turns = 0;

/** Only the first visit to an entry of the history may spend: Back, a reload or a restored tab shows what is known. */
function visit(): Visit {
  const action = history.state === 'visited' ? 'known' : 'click';
  history.replaceState('visited', '');
  return { route: routeOf(location.hash), action, turn: ++turns };
}

export function Workbench() {
  const [{ route, action, turn }, setVisit] = useState(visit);
  useEffect(() => {
    const onHashChange = () => setVisit(visit());
    addEventListener('hashchange', onHashChange);
    return () => removeEventListener('hashchange', onHashChange);
  }, []);

  function lookUp(typed: string): void {
    const hash = hashOf({ view: 'lookup', text: routeText(typed) });
    history[hash === location.hash || route.view === 'private' ? 'replaceState' : 'pushState'](null, '', hash);
    setVisit(visit());
  }

  const text = route.view === 'lookup' ? route.text : '';
  return (
    <>
      <TopBar current="Lookup" />
      <main class="page stack">
        <LookupField initial={text} takesFocus={!text} hasButton onLookUp={lookUp} />
        {route.view === 'private' ? (
          <FromPrivate ticket={route.ticket} onLookUp={lookUp} />
        ) : (
          <LookupView key={turn} text={text} action={action} onLookUp={lookUp} />
        )}
      </main>
    </>
  );
}
