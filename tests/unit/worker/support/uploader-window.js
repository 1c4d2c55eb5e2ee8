// Just enough of a window for the uploader's script. Its XMLHttpRequest makes a real request with `fetch`.

export function uploaderWindow(url, context) {
  class XMLHttpRequest extends EventTarget {
    upload = new EventTarget();
    open(method, address) {
      Object.assign(this, { method, responseURL: address.href });
    }
    setRequestHeader() {}
    getResponseHeader = (name) => this.headers.get(name);
    async send(body) {
      const life = new AbortController();
      context.onStop(() => life.abort());
      try {
        const response = await context.globals.fetch(this.responseURL, {
          method: this.method,
          body,
          signal: life.signal,
        });
        this.upload.dispatchEvent(Object.assign(new Event('progress'), { loaded: 1, total: 1 }));
        Object.assign(this, {
          status: response.status,
          headers: response.headers,
          responseText: await response.text(),
        });
        this.dispatchEvent(new Event('load'));
      } catch {
        this.dispatchEvent(new Event('error'));
      }
    }
  }
  const document = Object.assign(new EventTarget(), {
    createElement: () => Object.assign(new EventTarget(), { contentWindow: { document, XMLHttpRequest } }),
    head: { append: () => undefined },
    body: { appendChild: (frame) => (queueMicrotask(() => frame.dispatchEvent(new Event('load'))), frame) },
  });
  return { document, location: new URL(url), frameElement: null };
}
