// One run of an extension script, such as the worker between a start and a stop. Everything that could wake the script
// or let it act goes through the globals made here, so that `stop` silences it between any two lines.
const never = () => new Promise(() => undefined);

function locksFor(track) {
  const lastHolders = new Map();
  function request(name, ...rest) {
    const [work, { signal } = {}] = rest.toReversed();
    const result = (lastHolders.get(name) ?? Promise.resolve()).then(() => (signal?.throwIfAborted(), work()));
    lastHolders.set(
      name,
      result.catch(() => undefined),
    );
    return track(result);
  }
  return { request };
}

/** The body is read ahead, so that a request counts as under way until its last byte is here. */
function fetchFor(track) {
  return async (...request) => {
    const response = await track(fetch(...request));
    const { status, headers } = response;
    const bytes = track(response.arrayBuffer());
    const start = async (stream) => (stream.enqueue(new Uint8Array(await bytes)), stream.close());
    return new Response(status === 204 || status === 304 ? null : new ReadableStream({ start }), { status, headers });
  };
}

function timersFor(context) {
  const timers = new Set();
  const starting = (name) => (work, ms) => {
    const timer = context.isStopped ? undefined : globalThis[name](work, ms);
    timers.add(timer);
    return timer;
  };
  context.onStop(() => timers.forEach((timer) => clearTimeout(timer)));
  const setOwnTimeout = starting('setTimeout');
  function timeout(ms) {
    const controller = new AbortController();
    setOwnTimeout(() => controller.abort(new DOMException('Timed out.', 'TimeoutError')), ms);
    return controller.signal;
  }
  return {
    setTimeout: setOwnTimeout,
    setInterval: starting('setInterval'),
    AbortSignal: { timeout, any: (signals) => AbortSignal.any(signals) },
  };
}

/** A stopped script's open transactions are rolled back, and it hears no more of the database. */
function databasesFor(context, track, onTransaction) {
  const open = new Set();
  function mute(target) {
    const { dispatchEvent } = target;
    target.dispatchEvent = (event) => context.isStopped || dispatchEvent.call(target, event);
    return target;
  }
  function watch(database) {
    const begin = database.transaction.bind(database);
    database.transaction = (name, mode) => {
      onTransaction(database.name, mode);
      const transaction = mute(begin(name, mode));
      const { _execRequestAsync: execute } = transaction;
      // oxlint-disable-next-line no-underscore-dangle -- The fake database makes each request here.
      transaction._execRequestAsync = (request) => mute(execute.call(transaction, request));
      open.add(transaction);
      if (context.isStopped) queueMicrotask(() => transaction.abort());
      const ended = new Promise((end) =>
        ['complete', 'abort'].forEach((type) => transaction.addEventListener(type, end)),
      );
      void track(ended).then(() => open.delete(transaction));
      return transaction;
    };
  }
  context.onStop(() =>
    open.forEach((transaction) => {
      try {
        transaction.abort();
      } catch {
        // It had begun to commit.
      }
    }),
  );
  return {
    databases: () => track(indexedDB.databases()),
    open(...named) {
      const request = indexedDB.open(...named);
      request.addEventListener('success', () => watch(request.result));
      void track(new Promise((end) => request.addEventListener('success', end)));
      return request;
    },
  };
}

function channelsFor(context, channels) {
  return class extends EventTarget {
    constructor(name) {
      super();
      this.name = name;
      channels.add(this);
      context.onStop(() => this.close());
    }
    postMessage(data) {
      for (const other of context.isStopped ? [] : channels)
        if (other !== this && other.name === this.name) other.dispatchEvent(new MessageEvent('message', { data }));
    }
    close() {
      channels.delete(this);
    }
  };
}

/** `channels` holds the open broadcast channels of all scripts. `onTransaction` is called as each one begins. */
export function createContext({ channels, onTransaction = () => undefined }) {
  const cleanUps = [];
  const context = {
    isStopped: false,
    /** How many requests, transactions and locks the script is waiting for. */
    waiting: 0,
    onStop: (cleanUp) => cleanUps.push(cleanUp),
    stop() {
      context.isStopped = true;
      for (const cleanUp of cleanUps.splice(0)) cleanUp();
    },
    track(promise) {
      context.waiting++;
      return promise.finally(() => (context.waiting--, context.isStopped && never()));
    },
    run(script, more) {
      const all = { ...context.globals, ...more };
      new Function(...Object.keys(all), script)(...Object.values(all));
    },
  };
  const ownFetch = fetchFor(context.track);
  context.globals = {
    ...timersFor(context),
    fetch: (...request) => (context.isStopped ? never() : ownFetch(...request)),
    navigator: { locks: locksFor(context.track), onLine: true },
    indexedDB: databasesFor(context, context.track, onTransaction),
    BroadcastChannel: channelsFor(context, channels),
  };
  return context;
}
