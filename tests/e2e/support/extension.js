import { launchWithExtension, LOOPBACK_ONLY } from '../../../scripts/launch.js';

/** A browser with the extension, and its options page, through which `ask` reaches the worker as a screen does. */
export async function startExtension({ args = [], ...options } = {}) {
  const { context, worker, home } = await launchWithExtension({ ...options, args: [...LOOPBACK_ONLY, ...args] });
  const address = `${home}/options.html`;
  const isOptions = (page) => page.url() === address;

  // The extension opens this page when it is installed, and takes over a blank tab for it if there is one.
  for (let tries = 0; tries < 200 && !options.isRestart && !context.pages().some(isOptions); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const opened = context.pages().find(isOptions);
  const optionsPage = opened ?? (await context.newPage());
  if (!opened) await optionsPage.goto(address);
  await optionsPage.waitForLoadState();

  async function ask(request) {
    const reply = await optionsPage.evaluate((message) => chrome.runtime.sendMessage(message), request);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  }

  async function open(url) {
    const page = await context.newPage();
    await page.goto(url.startsWith('/') ? home + url : url);
    return page;
  }

  return {
    context,
    worker,
    home,
    optionsPage,
    openedOptionsItself: Boolean(opened),
    ask,
    open,
    connect: (service, key) => ask({ type: 'connect', address: service.address, key }),
    change: (changes) => ask({ type: 'change-settings', changes }),
    setLevel: (origin, level, subdomains = false) => ask({ type: 'set-site', rule: { origin, level, subdomains } }),
  };
}
