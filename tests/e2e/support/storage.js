/** Every record of every database of the extension, as JSON that `restoreStorage` reads. */
export const storageOf = (loupe, only) =>
  loupe.optionsPage.evaluate(async (wanted) => {
    const done = (request) =>
      new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
    async function plain(value) {
      if (value instanceof Blob) {
        const text = await value.text();
        return text.includes('\ufffd') ? { $base64: (await value.bytes()).toBase64() } : { $blob: text };
      }
      if (value instanceof Map) return { $map: [...value] };
      return value instanceof Uint32Array ? { $words: [...value] } : value;
    }
    const all = {};
    for (const { name } of wanted ? [{ name: wanted }] : await indexedDB.databases()) {
      const database = await done(indexedDB.open(name));
      const records = database.transaction('records').objectStore('records');
      const [keys, values] = await Promise.all([done(records.getAllKeys()), done(records.getAll())]);
      if (keys.length) all[name] = await Promise.all(keys.map(async (key, at) => [key, await plain(values[at])]));
      database.close();
    }
    const refuseLoss = (key, value) => {
      if (value instanceof Map || value instanceof Set || value instanceof Blob || ArrayBuffer.isView(value))
        throw new Error(`JSON would lose the content of ${key}.`);
      return value;
    };
    return JSON.parse(JSON.stringify(all, refuseLoss));
  }, only);

export const restoreStorage = (loupe, stored) =>
  loupe.optionsPage.evaluate(async (all) => {
    const done = (target, type) =>
      new Promise((resolve) => target.addEventListener(type, () => resolve(target.result)));
    const revived = (value) =>
      (value?.$map && new Map(value.$map)) ||
      (value?.$words && Uint32Array.from(value.$words)) ||
      (value?.$base64 && new Blob([Uint8Array.fromBase64(value.$base64)])) ||
      (value?.$blob && new Blob([value.$blob])) ||
      value;
    for (const [name, entries] of Object.entries(all)) {
      const opening = indexedDB.open(name);
      opening.addEventListener('upgradeneeded', () => opening.result.createObjectStore('records'));
      const database = await done(opening, 'success');
      const records = database.transaction('records', 'readwrite').objectStore('records');
      records.clear();
      for (const [key, value] of entries) records.put(revived(value), key);
      await done(records.transaction, 'complete');
      database.close();
    }
  }, stored);

/** The browser's own storage areas. */
export const areasOf = (loupe) =>
  loupe.optionsPage.evaluate(async () => ({
    local: await chrome.storage.local.get(),
    sync: await chrome.storage.sync.get(),
    session: await chrome.storage.session.get(),
  }));
