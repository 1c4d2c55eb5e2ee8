// The hidden document in which an upload runs. Chromium's worker asks the browser for one. Firefox's is a page
// itself, so there it is a frame, which lives only as long as that page is kept awake.
import { browser } from 'wxt/browser';
import { keepAlive } from '@/lib/platform/keep-alive';

type Uploader = {
  address: () => Promise<string | undefined>;
  open: (url: string) => Promise<void>;
  close: () => Promise<void>;
};

const offscreen: Uploader = {
  async address() {
    const frames = await browser.runtime.getContexts({
      contextTypes: [browser.runtime.ContextType.OFFSCREEN_DOCUMENT],
    });
    // The upload's inner frame is listed too, in no fixed order.
    return frames.find(({ frameId }) => frameId === 0)?.documentUrl;
  },
  open: (url) =>
    browser.offscreen.createDocument({
      url,
      reasons: [browser.offscreen.Reason.BLOBS],
      justification: 'Sends the file that the user chose to upload, and reports its progress.',
    }),
  close: () => browser.offscreen.closeDocument(),
};

let release: (() => void) | undefined;

const framed: Uploader = {
  async address() {
    const src = document.querySelector('iframe')?.src;
    if (!src) await framed.close();
    return src;
  },
  async open(src) {
    release ??= keepAlive();
    document.body.append(Object.assign(document.createElement('iframe'), { src }));
  },
  async close() {
    document.querySelector('iframe')?.remove();
    release?.();
    release = undefined;
  },
};

export const uploader = typeof document === 'undefined' ? offscreen : framed;
