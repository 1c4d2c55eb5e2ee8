/** Times the request by which a Console site colours its marks. */
export const timedPeek = (loupe, indicators) =>
  loupe.optionsPage.evaluate(async (all) => {
    const [{ id }] = await chrome.tabs.query({ url: '*://*.example.test/*' });
    const func = async (asked) => {
      const start = performance.now();
      const { value } = await chrome.runtime.sendMessage({ type: 'peek', indicators: asked });
      return { ms: performance.now() - start, hits: value.filter(Boolean).length };
    };
    return (await chrome.scripting.executeScript({ target: { tabId: id }, func, args: [all] }))[0].result;
  }, indicators);
