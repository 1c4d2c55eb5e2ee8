// One server that stands in for every further source, each under a path and with a key of its own.
import { text } from 'node:stream/consumers';
import { listen } from './listen.js';
import { SOURCE_STORIES } from './source-stories.js';

const isJson = ({ headers }) => headers['content-type'] === 'application/json';
const formIn = ({ headers, body }) =>
  new URLSearchParams(headers['content-type']?.startsWith('application/x-www-form-urlencoded') ? body : '');

const abuseCh = (notFound, subjectOf) => ({
  header: 'auth-key',
  method: 'POST',
  subjectOf,
  notFound: { json: notFound },
  'wrong key': { status: 403, json: { query_status: 'unknown_auth_key' } },
  'rate limit': { status: 429, json: {}, headers: { 'Retry-After': 30 } },
  'spent quota': { status: 429, json: {}, headers: { 'Retry-After': 3000 } },
});

/** `subjectOf` gives nothing for a request that the real source would not take. */
const WIRES = {
  virustotal: {
    header: 'x-apikey',
    method: 'GET',
    subjectOf({ path }) {
      const [, id] = /^\/(?:ip_addresses|domains|files|urls(?=\/[\da-f]{64}$))\/([^/]+)$/.exec(path) ?? [];
      return id && decodeURIComponent(id);
    },
    notFound: { status: 404, json: { error: { code: 'NotFoundError' } } },
    'wrong key': { status: 401, json: { error: { code: 'WrongCredentialsError' } } },
    'rate limit': { status: 429, json: { error: { code: 'TooManyRequestsError' } } },
    'spent quota': { status: 429, json: { error: { code: 'QuotaExceededError' } } },
  },
  abuseipdb: {
    header: 'key',
    method: 'GET',
    subjectOf: ({ path, query, headers }) =>
      path === '/check' && headers.accept === 'application/json' && query.get('ipAddress'),
    notFound: { json: { data: { abuseConfidenceScore: 0, totalReports: 0 } } },
    'wrong key': { status: 401, json: { errors: [{ status: 401 }] } },
    'rate limit': { status: 429, json: { errors: [{ status: 429 }] }, headers: { 'Retry-After': 30 } },
    'spent quota': {
      status: 429,
      json: { errors: [] },
      headers: { 'Retry-After': 29_000, 'X-RateLimit-Remaining': 0 },
    },
  },
  urlhaus: abuseCh({ query_status: 'no_results' }, (call) => {
    const fields = { '/url/': ['url'], '/host/': ['host'], '/payload/': ['md5_hash', 'sha256_hash'] }[call.path];
    return fields?.map((name) => formIn(call).get(name)).find(Boolean);
  }),
  threatfox: abuseCh({ query_status: 'no_result', data: 'Your search did not yield any results' }, (call) => {
    const { query, search_term: term } = call.path === '/' && isJson(call) ? JSON.parse(call.body) : {};
    return query === 'search_ioc' && term;
  }),
  malwarebazaar: abuseCh(
    { query_status: 'hash_not_found' },
    (call) => call.path === '/' && formIn(call).get('query') === 'get_info' && formIn(call).get('hash'),
  ),
  greynoise: {
    header: 'key',
    method: 'GET',
    subjectOf: ({ path }) => /^\/community\/([\d.]+)$/.exec(path)?.[1],
    notFound: { status: 404, json: { noise: false, riot: false, message: 'IP not observed' } },
    'wrong key': { status: 401, json: { message: 'Authentication Error' } },
    'rate limit': { status: 429, json: {}, headers: { 'Retry-After': 30 } },
    'spent quota': { status: 429, json: { plan: 'community' } },
  },
  misp: {
    header: 'authorization',
    method: 'POST',
    subjectOf(call) {
      const json = isJson(call) && JSON.parse(call.body);
      if (call.path === '/warninglists/checkValue') return json && `warning lists ${json[0]}`;
      return call.path === '/attributes/restSearch' && json.returnFormat === 'json' && json.value;
    },
    notFound: ({ path }) => ({ json: path.endsWith('checkValue') ? [] : { response: { Attribute: [] } } }),
    'wrong key': { status: 403, json: { name: 'Authentication failed.' } },
    'rate limit': { status: 429, json: {}, headers: { 'X-Rate-Limit-Reset': 30 } },
    // A role whose limit is 0.
    'spent quota': { status: 405, json: { name: 'API searches are not allowed for this user role.' } },
  },
};

export const SOURCE_IDS = Object.keys(WIRES);
export const FAILURES = ['wrong key', 'rate limit', 'spent quota', 'web page'];

/** One key serves all of abuse.ch. */
export const keyOf = (id) => `stand-in-${WIRES[id].header === 'auth-key' ? 'abusech' : id}-key`;

export async function startSources() {
  const [log, stories, plays] = [[], structuredClone(SOURCE_STORIES), new Map()];

  function replyTo(id, call) {
    const [wire, played] = [WIRES[id], plays.get(id)];
    if (!call.subject || call.method !== wire.method) return { status: 400, json: { error: 'Not this API.' } };
    if (call.headers[wire.header] !== keyOf(id)) return wire['wrong key'];
    if (played === 'web page') return { body: '<!doctype html><title>Sign in</title>' };
    const isForeign = (call.headers['sec-fetch-site'] ?? 'same-origin') !== 'same-origin';
    if (played === 'hardened' && isForeign) return { status: 405, json: { name: 'Method Not Allowed' } };
    const story = stories[id][call.subject];
    const usual = story ? { json: story } : (wire.notFound.call?.(wire, call) ?? wire.notFound);
    return wire[played] ?? { ...usual, ...(typeof played === 'object' && played) };
  }

  const { port, close } = await listen(async (request, response) => {
    const { pathname, searchParams: query } = new URL(request.url, 'http://127.0.0.1');
    const [, id, path] = /^\/(\w+)(.*)$/.exec(pathname) ?? [];
    if (!WIRES[id]) return response.writeHead(404).end();
    const call = { id, path, query, method: request.method, headers: request.headers, body: await text(request) };
    call.subject = WIRES[id].subjectOf(call);
    const { status = 200, json, body = JSON.stringify(json), headers, until } = replyTo(id, call);
    log.push({ ...call, query: String(query), status });
    await until;
    response.writeHead(status, headers).end(body);
  });

  const addressOf = (id) => `http://127.0.0.1:${port}/${id}`;
  return {
    log,
    close,
    addressOf,
    /** What a source has been asked about. */
    told: (id) => log.flatMap((call) => (call.id === id && !call.subject?.startsWith?.('warning') ? call.subject : [])),
    setStory: (id, subject, json) => void (stories[id][subject] = json),
    /** From now on it plays one of `FAILURES`, `hardened`, or a reply such as `{ status, body, until }`. */
    play: (id, what) => void plays.set(id, what),
    /** Connects them through anything that has `ask`, and forgets the calls that tested the keys. */
    async connect(loupe, ids = SOURCE_IDS, more = {}) {
      for (const id of ids) {
        const reply = await loupe.ask({ type: 'connect-source', id, address: addressOf(id), key: keyOf(id), ...more });
        if (!reply.isConnected) throw new Error(`${id}: ${JSON.stringify(reply.problem)}`);
      }
      log.length = 0;
    },
  };
}
