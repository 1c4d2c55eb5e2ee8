// What the browser really puts on screen, which the page's own script cannot tell.

/** Runs `work`, and gives its result and the times, as `Date.now()` has them, at which the picture changed meanwhile. */
export async function pictureChanges(page, work) {
  const session = await page.context().newCDPSession(page);
  const frames = [];
  const begun = new Promise((resolve) => {
    session.on('Page.screencastFrame', ({ data, metadata, sessionId }) => {
      frames.push({ data, at: metadata.timestamp * 1000 });
      session.send('Page.screencastFrameAck', { sessionId }).catch(() => undefined);
      resolve();
    });
  });
  await session.send('Page.startScreencast', { format: 'jpeg', quality: 30, maxWidth: 320 });
  await begun;
  const result = await work();
  await session.detach();
  return { result, changes: frames.filter(({ data }, at) => at && data !== frames[at - 1].data).map(({ at }) => at) };
}
