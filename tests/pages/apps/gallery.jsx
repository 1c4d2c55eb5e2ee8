import { render } from 'preact';
import { Card } from '@/components/card/card';
import { FileEntry } from '@/components/files/file-entry';
import filesCss from '@/components/files/files.css?inline';
import { ListCard } from '@/components/card/list-card';
import { ReportView } from '@/components/report/report-view';
import reportCss from '@/components/report/report.css?inline';
import { ReportDetail, SearchResults } from '@/components/report/threat-reports';
import screenCss from '@/components/ui/screen.css?inline';
import { SANDBOXES } from '@/lib/sources/threatbook/sandboxes';
import { CARDS, FILE_STATES, FULL_REPORTS, LISTS, SEARCHES, THREAT_REPORTS } from './gallery/states.js';

const nothing = () => {};

const figures = (states, isWide, draw) =>
  Object.entries(states).map(([name, state]) => (
    <figure key={name} class={isWide ? 'stack wide' : 'stack'}>
      <figcaption>{name}</figcaption>
      {draw(state)}
    </figure>
  ));

const Theme = ({ name }) => (
  <section class="loupe" aria-label={name} style={{ colorScheme: name }}>
    {figures(CARDS, false, ({ subject, lookup }) => (
      <Card subject={subject} lookup={{ ask: nothing, open: nothing, ...lookup }} />
    ))}
    {figures(LISTS, false, ({ list, lookups }) => (
      <ListCard list={list} lookups={{ checkAll: nothing, ...lookups }} onChoose={nothing} />
    ))}
    {figures(FILE_STATES, false, (state) => (
      <ul class="panel">
        <FileEntry {...state} service="stand-in.test" sandboxes={SANDBOXES} onUpload={nothing} onCommand={nothing} />
      </ul>
    ))}
    {figures(FULL_REPORTS, true, (state) => (
      <ReportView {...state} onRun={nothing} onPorts={nothing} loadRaw={nothing} />
    ))}
    {figures(SEARCHES, true, (outcome) => (
      <SearchResults outcome={outcome} page={1} />
    ))}
    {figures(THREAT_REPORTS, true, (outcome) => (
      <ReportDetail outcome={outcome} />
    ))}
  </section>
);

render(
  <main class="themes">
    <style>{screenCss + reportCss + filesCss}</style>
    <Theme name="light" />
    <Theme name="dark" />
  </main>,
  document.body,
);
