// The parts of the extension API that the worker uses. What it holds outlasts a stop of the worker, as in a browser.
export const HOME = 'chrome-extension://loupe';
const LONGEST_TIMER_MS = 2 ** 31 - 1;

function storageArea() {
  let records = {};
  const area = {
    get: async (name) => structuredClone(name ? (name in records ? { [name]: records[name] } : {}) : records),
    set: async (more) => void Object.assign(records, JSON.parse(JSON.stringify(more))),
    remove: async (names) => [names].flat().forEach((name) => delete records[name]),
    clear: async () => void (records = {}),
  };
  return area;
}

function alarmClock(ring) {
  const alarms = new Map();
  function arm(name) {
    const alarm = alarms.get(name);
    clearTimeout(alarm.timer);
    function onTime() {
      const isDue = alarm.when <= Date.now();
      if (isDue) alarm.when = Date.now() + alarm.periodInMinutes * 60_000;
      if (isDue && !alarm.periodInMinutes) alarms.delete(name);
      else arm(name);
      if (isDue) ring({ name });
    }
    alarm.timer = setTimeout(onTime, Math.min(LONGEST_TIMER_MS, Math.max(0, alarm.when - Date.now())));
  }
  const clear = async (name) => (clearTimeout(alarms.get(name)?.timer), alarms.delete(name));
  return {
    api: {
      clear,
      get: async (name) => alarms.get(name) && { scheduledTime: alarms.get(name).when },
      create: async (name, times) => (void clear(name), alarms.set(name, { ...times }), arm(name)),
    },
    /** After the clock has been set. */
    rearm: () => [...alarms.keys()].forEach(arm),
    names: () => [...alarms.keys()],
  };
}

/**
 * `frames` maps `tabId frameId` to a function that answers what the worker tells that frame. `wake` starts the worker
 * if it is stopped, and `documents` opens and closes the uploader.
 */
export function createBrowser({ wake, documents }) {
  let listeners = {};
  const emit = (name, ...details) => (wake(), (listeners[name] ?? []).map((listener) => listener(...details)));
  const state = {
    emit,
    frames: new Map(),
    notices: [],
    openedTabs: [],
    notifications: new Map(),
    badges: new Map(),
    storage: { session: storageArea(), managed: storageArea(), local: storageArea(), sync: storageArea() },
    alarms: alarmClock((alarm) => emit('alarms.onAlarm', alarm)),
  };
  const framesOf = (tabId) => [...state.frames].filter(([place]) => place.startsWith(`${tabId} `));
  async function tell(tabId, command, { frameId } = {}) {
    const reached = framesOf(tabId).filter(([place]) => frameId === undefined || place === `${tabId} ${frameId}`);
    if (!reached.length) throw new Error('Could not establish connection. Receiving end does not exist.');
    return reached.map(([, answer]) => answer(command)).find((reply) => reply !== undefined);
  }
  const done = async () => undefined;
  const methods = {
    runtime: {
      sendMessage: async (notice) => void state.notices.push(notice),
      getPlatformInfo: done,
      openOptionsPage: done,
      getContexts: async () => (documents.address() ? [{ frameId: 0, documentUrl: documents.address() }] : []),
    },
    offscreen: { createDocument: async ({ url }) => documents.open(url), closeDocument: async () => documents.close() },
    tabs: {
      sendMessage: tell,
      get: async (id) => ({ id }),
      query: async () => [...new Set([...state.frames.keys()].map((place) => parseInt(place)))].map((id) => ({ id })),
      create: async ({ url }) => void state.openedTabs.push(url),
    },
    windows: { getAll: async () => [{ id: 1, focused: true, incognito: false }] },
    action: {
      setBadgeText: async ({ tabId, text }) => void state.badges.set(tabId, text),
      setBadgeBackgroundColor: done,
      setTitle: done,
    },
    alarms: state.alarms.api,
    contextMenus: { removeAll: done, create: done },
    management: { getSelf: async () => ({ installType: 'normal' }) },
    notifications: {
      create: async (id, options) => void state.notifications.set(id, options),
      clear: async (id) => state.notifications.delete(id),
      getAll: async () => Object.fromEntries(state.notifications),
    },
    scripting: { executeScript: done },
    storage: state.storage,
  };
  const constants = {
    'runtime.id': 'loupe',
    'runtime.getURL': (path) => HOME + path,
    'runtime.ContextType': {},
    'offscreen.Reason': {},
  };

  /** The API for one run of the worker, which starts with no listeners. */
  state.apiFor = (context) => {
    listeners = {};
    const member = (path, target) => {
      if (path in constants) return constants[path];
      if (/\.on[A-Z]\w+$/.test(path)) return { addListener: (listener) => (listeners[path] ??= []).push(listener) };
      if (typeof target === 'function')
        return (...given) => (context.isStopped ? new Promise(() => undefined) : context.track(target(...given)));
      if (!target && path.includes('.')) return undefined;
      return new Proxy({}, { get: (_, name) => member(path ? `${path}.${name}` : name, target?.[name]) });
    };
    return member('', methods);
  };
  return state;
}
