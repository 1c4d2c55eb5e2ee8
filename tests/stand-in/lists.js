// A server of lists, team notes and TAXII collections. All its data is invented, in the publishers' formats.
import { createHash } from 'node:crypto';
import { listen } from './listen.js';
import { LISTED } from './stories.js';

export const URLHAUS_HEAD = `################################################################
# URLhaus Database Dump (CSV - recent URLs only)               #
################################################################
#
# id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter
`;

export const urlhausRow = (url, date = '2026-01-05 08:15:00') =>
  `"1","${date}","${url}","online","${date}","malware_download","elf,Pebble","https://urlhaus.example.org/url/1/","sensor"\n`;

/** Each under its publisher's host and path, as a mirror of the catalogue has them. */
const STARTER_SET = {
  '/check.torproject.org/exit-addresses': `ExitNode ${'0A'.repeat(20)}
Published 2026-01-05 02:00:00
LastStatus 2026-01-05 06:00:00
ExitAddress ${LISTED.torExit} 2026-01-05 06:10:00
`,
  '/ip-ranges.amazonaws.com/ip-ranges.json': JSON.stringify({
    syncToken: '1',
    prefixes: [{ ip_prefix: '192.0.2.128/26', region: 'eu-west-1', service: 'EC2' }],
    ipv6_prefixes: [{ ipv6_prefix: '2001:db8:a000::/36', region: 'eu-west-1', service: 'EC2' }],
  }),
  '/www.spamhaus.org/drop/drop_v4.json': `{"cidr":"198.51.100.224/27","sblid":"SBL100001","rir":"ripencc"}
{"type":"metadata","timestamp":1767600000,"size":70,"records":1}
`,
  '/urlhaus.abuse.ch/downloads/csv_recent/': URLHAUS_HEAD + urlhausRow(LISTED.url),
  '/raw.githubusercontent.com/cisagov/kev-data/main/known_exploited_vulnerabilities.json': JSON.stringify({
    title: 'Catalog of Known Exploited Vulnerabilities',
    count: 1,
    vulnerabilities: [
      {
        cveID: LISTED.cve,
        vulnerabilityName: 'Example Gateway Command Injection',
        dateAdded: '2026-01-04',
        knownRansomwareCampaignUse: 'Known',
      },
    ],
  }),
};

const TAXII = 'application/taxii+json;version=2.1';
const OBJECTS_A_PAGE = 2;

/** An object counts as added one second after the object before it. */
const addedAt = (place) => new Date(Date.UTC(2026, 0, 1, 0, 0, place)).toISOString();

function taxiiReply(collections, { pathname, searchParams }, accept) {
  const reply = (json, headers) => ({ body: JSON.stringify(json), headers: { 'Content-Type': TAXII, ...headers } });
  if (accept !== TAXII) return { status: 406 };
  if (pathname === '/taxii2/') return reply({ api_roots: ['/taxii2/root/'] });
  if (pathname === '/taxii2/root/collections/')
    return reply({ collections: [...collections.keys()].map((id) => ({ id, can_read: true })) });
  const objects = collections.get(/collections\/(.+)\/objects\/$/.exec(pathname)?.[1]);
  if (!objects) return { status: 404 };
  const known = objects.filter((_, at) => addedAt(at) <= (searchParams.get('added_after') ?? '')).length;
  const from = Number(searchParams.get('next') ?? known);
  const to = Math.min(objects.length, from + OBJECTS_A_PAGE);
  if (from === to) return reply({});
  const more = to < objects.length;
  return reply(
    { objects: objects.slice(from, to), more, ...(more && { next: String(to) }) },
    { 'X-TAXII-Date-Added-Last': addedAt(to - 1) },
  );
}

export async function startLists() {
  const files = new Map(Object.entries(STARTER_SET).map(([path, body]) => [path, { body }]));
  const [collections, log] = [new Map(), []];

  const { port, close } = await listen(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    const { accept, authorization, cookie, referer } = request.headers;
    const found = files.get(url.pathname + url.search) ?? files.get(url.pathname);
    const isTaxii = url.pathname.startsWith('/taxii2/');
    const reply = found ?? (isTaxii ? taxiiReply(collections, url, accept) : { status: 404 });
    const { body = '', headers, cutAt, until } = reply;
    const tag = `"${createHash('sha1').update(body).digest('hex')}"`;
    const isRefused = lists.authorization && authorization !== lists.authorization;
    const status = isRefused ? 401 : (reply.status ?? (request.headers['if-none-match'] === tag ? 304 : 200));
    log.push({ path: request.url, method: request.method, status, authorization, cookie, referer });
    await until;
    if (status !== 200) return response.writeHead(status, headers).end();
    const tagged = !isTaxii && { ETag: tag };
    response.writeHead(200, { 'Content-Length': Buffer.byteLength(body), ...tagged, ...headers });
    if (cutAt === undefined) response.end(body);
    else response.write(body.slice(0, cutAt), () => response.destroy());
  });

  const address = `http://127.0.0.1:${port}`;
  const lists = {
    address,
    log,
    close,
    /** Set this to refuse each request that does not have it as its Authorization header. */
    authorization: undefined,
    /** Gives the file's address. `how` may hold a `status`, `headers`, `until` to hold it back, and `cutAt` to break off. */
    put: (path, body, how) => (files.set(path, { body, ...how }), address + path),
    /** Adds STIX objects to a TAXII collection, and gives its address. */
    collect(id, objects) {
      collections.set(id, [...(collections.get(id) ?? []), ...objects]);
      return `${address}/taxii2/root/collections/${id}/`;
    },
  };
  return lists;
}
