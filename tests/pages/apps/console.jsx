/** @jsxImportSource react */
// The sample alert console of `npm start`. Its values are those of the stand-in's stories.
import { useEffect, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { FILES, LISTED } from '../../stand-in/stories.js';

const KINDS = [
  [
    'High',
    'Beacon-like traffic',
    '10.20.4.17',
    '203.0.113.44:8443',
    {
      'Parent file': FILES.loader.sha256,
      Download: 'hxxps://login[.]example[.]net/verify',
      'TLS name': 'beacon.example[.]org',
      'Open finding': 'CVE-2031-1044',
    },
  ],
  ['Medium', 'Newly seen domain', '10.20.4.31', 'sync.example[.]net', { Answer: '203.0.113[.]120' }],
  ['Low', 'Large upload', '10.20.7.2', 'files.example.org', { Process: FILES.tool.md5 }],
  ['Low', 'Rare destination', '10.20.9.140', '198.51.100.9', { Resolver: '192.0.2.53' }],
  [
    'High',
    'Link clicked in mail',
    '10.20.4.88',
    'hxxps://login[.]example[.]net/verify',
    { Sender: 'billing[at]example[.]net', Attachment: FILES.pending.sha256 },
  ],
  ['Medium', 'Repeated SSH failures', '203.0.113.77', '10.20.0.22:22', { Account: 'root' }],
  ['High', 'Periodic IPv6 callback', 'fd00:20::41', '2001:db8::bad', { Process: FILES.loader.sha256 }],
  ['Low', 'Unusual DNS volume', '10.20.1.5', '192.0.2.53', { Query: 'beacon.example[.]org' }],
  ['Medium', 'Proxy tunnel', '10.20.6.12', '203.0.113.120', { Via: 'http://proxy.acme.corp:3128/' }],
  ['Medium', 'Sign-in from a new place', LISTED.torExit, '10.20.0.8:443', { 'Last sign-in': LISTED.cloud }],
  ['High', 'Exploit attempt', LISTED.inRange, '10.20.0.8:443', { Targets: LISTED.cve, Payload: LISTED.url }],
  ['Low', 'Port scan', '198.51.100.61', '10.20.0.0', { Ports: '1 to 1024' }],
];

const ARRIVAL_MS = 6000;
const MOST_ROWS = 200;

function alertOf(id, time) {
  const [severity, rule, source, destination, evidence] = KINDS[((-id % KINDS.length) + KINDS.length) % KINDS.length];
  return { id, time: new Date(time).toLocaleTimeString('en-GB'), severity, rule, source, destination, evidence };
}

function Detail({ alert: { id, time, severity, rule, source, destination, evidence } }) {
  return (
    <aside>
      <h2>{rule}</h2>
      <div className="muted">
        Alert {4800 + id} · {severity} · {time}
      </div>
      <dl>
        {Object.entries({ Source: source, Destination: destination, ...evidence }).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              <code>{value}</code>
            </dd>
          </div>
        ))}
      </dl>
    </aside>
  );
}

function Console() {
  const [alerts, setAlerts] = useState(() =>
    Array.from({ length: 27 }, (_, at) => alertOf(-at, Date.now() - at * 83_000)),
  );
  const [chosen, setChosen] = useState(alerts[0]);
  const [isLive, setLive] = useState(true);
  const [filter, setFilter] = useState('');
  useEffect(() => {
    const arrive = () => setAlerts((all) => [alertOf(all[0].id + 1, Date.now()), ...all].slice(0, MOST_ROWS));
    const timer = isLive ? setInterval(arrive, ARRIVAL_MS) : undefined;
    return () => clearInterval(timer);
  }, [isLive]);

  const shown = alerts.filter(({ rule, source, destination }) =>
    [rule, source, destination].join(' ').toLowerCase().includes(filter.toLowerCase()),
  );
  return (
    <>
      <header>
        <strong>Sample console</strong>
        <span>All data here is invented, and so are the verdicts: they come from a stand-in on this machine.</span>
      </header>
      <div className="tools">
        <h1>Alerts</h1>
        <span className="muted">Rest the pointer on an underlined value.</span>
        <input
          aria-label="Filter"
          placeholder="Filter"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <button onClick={() => setLive(!isLive)}>{isLive ? 'Pause' : 'Resume'}</button>
      </div>
      <main>
        <table>
          <thead>
            <tr>
              {['Time', 'Severity', 'Rule', 'Source', 'Destination'].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map((alert) => (
              <tr key={alert.id} aria-selected={alert === chosen} onClick={() => setChosen(alert)}>
                <td>{alert.time}</td>
                <td className={`severity ${alert.severity}`}>{alert.severity}</td>
                <td>{alert.rule}</td>
                <td>
                  <code>{alert.source}</code>
                </td>
                <td>
                  <code>{alert.destination}</code>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </main>
      <Detail alert={chosen} />
    </>
  );
}

createRoot(document.getElementById('root')).render(<Console />);
