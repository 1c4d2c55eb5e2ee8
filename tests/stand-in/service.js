// A stand-in for the threat-intelligence service: its wire format, keys, plans and quotas over real HTTP.
import { json } from 'node:stream/consumers';
import { changedStories } from './changes.js';
import { ENDPOINTS, hostIn } from './endpoints.js';
import { feedEndpoints } from './feeds.js';
import { listen } from './listen.js';
import { receiveFile } from './uploads.js';

export const KEYS = {
  premium: 'stand-in-premium-key',
  feedToken: 'stand-in-feed-token',
  older: 'stand-in-older-key',
  free: 'stand-in-free-key',
  expired: 'stand-in-expired-key',
  unbound: 'stand-in-unbound-key',
};

const FREE_CALLS_A_DAY = 50;

function refusal({ method, key, subject, caller }, endpoint, freeCalls) {
  if (method !== (endpoint.method ?? 'POST')) return { status: 405, msg: 'Invalid API method' };
  if (!key) return { status: 400, msg: 'Required:apikey' };
  if (!Object.values(KEYS).includes(key)) return { status: 401, msg: 'Invalid API key' };
  if (key === KEYS.expired) return { status: 401, msg: 'Expired API key' };
  if (key === KEYS.unbound) return { status: 401, msg: `Invalid access IP: ${caller}` };
  if (endpoint.isFeed ? ![KEYS.premium, KEYS.feedToken].includes(key) : key === KEYS.feedToken)
    return { status: 401, msg: 'No access to the API' };
  if ((key === KEYS.free && !endpoint.isFree) || (key === KEYS.older && endpoint.isNewer))
    return { status: 401, msg: 'No access to the API' };
  if (!endpoint.parameter) return undefined;
  if (!subject) return { status: 400, msg: `Required:${endpoint.parameter}` };
  if (!endpoint.accepts(subject)) return { status: 400, msg: `Invalid parameter:${endpoint.parameter}` };
  if (endpoint.isFree && freeCalls >= FREE_CALLS_A_DAY) return { status: 429, msg: 'Beyond daily quotas limitation' };
  return undefined;
}

function reply(response, { status = 200, msg = 'Success', headers, raw, ...body }, half) {
  const bytes = Buffer.from(raw ?? JSON.stringify({ response_code: status, msg, ...body }));
  response.writeHead(status, { 'Content-Type': 'application/json', 'Content-Length': bytes.length, ...headers });
  if (!half) return response.end(bytes);
  return response.write(bytes.subarray(0, bytes.length >> 1), () => half === 'cut' && response.destroy());
}

/**
 * `log` lists every request. `script(...faults)` answers the next requests in the service's place, one each: with
 * `{ status, msg, headers }`, with `{ raw }` as the whole body, by `{ drop: true }`, or once `{ until }` has resolved.
 * `{ half: 'cut' }` and `{ half: 'stall' }` send half of the true answer. For an upload, `{ link }` slows, holds or cuts the reading of its body. `delay` gives a promise that
 * each answer waits for, and `retell` may change each answer.
 */
export async function startService({ prefix = '', delay, retell = (answer) => answer } = {}) {
  const log = [];
  const faults = [];
  const upgraded = new Set();
  const { endpoints: feeds, publish } = feedEndpoints();
  const { setVerdict, storyFor } = changedStories();

  async function serve(request, response) {
    const { pathname, searchParams } = new URL(request.url, 'http://stand-in');
    const path = pathname.startsWith(prefix) ? pathname.slice(prefix.length) : '';
    const endpoint = ENDPOINTS[path] ?? feeds[path] ?? ENDPOINTS[path.replace(/\w+$/, '{id}')];
    const { apikey, ...parameters } = Object.fromEntries(searchParams);
    const key = endpoint?.isFeed ? /^Bearer (.+)/.exec(request.headers.authorization ?? '')?.[1] : apikey;
    const isJson = request.headers['content-type'] === 'application/json';
    const call = {
      method: request.method,
      path,
      url: request.url,
      key,
      parameters,
      body: isJson ? await json(request) : undefined,
      subject: searchParams.get(endpoint?.parameter),
      caller: request.socket.remoteAddress,
    };
    const earlier = log.filter((each) => each.path === path && each.key === call.key);
    log.push(call);

    const { until, drop, half, link = {}, ...fault } = faults.shift() ?? {};
    if (path === '/v2/file/upload') call.file = await receiveFile(request, call, link);
    await Promise.all([until, delay?.(call)]);
    if (drop) return request.socket.destroy();
    if (!endpoint) return reply(response, Object.keys(fault).length ? fault : { status: 404, raw: 'Not Found' });
    const asked = earlier.filter(({ subject }) => subject === call.subject).length;
    const story = call.subject && (storyFor(call, call.subject) ?? storyFor(call, hostIn(call.subject)));
    const answer = Object.keys(fault).length
      ? fault
      : (refusal(upgraded.has(key) ? { ...call, key: KEYS.premium } : call, endpoint, earlier.length) ??
        endpoint.answer(call.subject, { ...call, asked, log, story }));
    call.status = answer.status ?? 200;
    call.isAccepted = Boolean(call.file) && (answer.status ?? 200) < 300;
    return reply(response, retell(answer), half);
  }

  const { port, close } = await listen(serve);
  return {
    address: `http://127.0.0.1:${port}${prefix}`,
    host: `127.0.0.1:${port}`,
    log,
    calls: () => log.map(({ path, subject }) => `${path} ${subject ?? ''}`.trim()),
    script: (...next) => faults.push(...next),
    /** Sets `delay`, which is given each call. */
    holdBack: (next) => (delay = next),
    unscript: () => faults.splice(0),
    publish,
    setVerdict,
    /** From now on the key has the premium plan. */
    upgrade: (key) => upgraded.add(key),
    close,
  };
}
