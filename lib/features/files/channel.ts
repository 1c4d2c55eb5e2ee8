// A `File` does not survive `runtime.sendMessage`, so files and their progress go by a channel of the extension's own
// origin, which no page can join.

export type FileNews = { type: 'file'; id: string; file: File } | { type: 'progress'; id: string; share: number };

const NAME = 'files';
let outgoing: BroadcastChannel | undefined;

export function postFileNews(news: FileNews): void {
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target origin.
  (outgoing ??= new BroadcastChannel(NAME)).postMessage(news);
}

export function onFileNews(listener: (news: FileNews) => void): () => void {
  const incoming = new BroadcastChannel(NAME);
  incoming.addEventListener('message', ({ data }) => listener(data));
  return () => incoming.close();
}
