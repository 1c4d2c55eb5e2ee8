// The kinds of lasting work. `begin` starts one, and gives a function that says whether it has ended well. That
// also does what a user would when it has stopped with a reason, and checks what is shown.
import { expect } from '@playwright/test';
import { listingsOf, setFeed, statusOf, syncNow } from '../e2e/support/feeds.js';
import { checkButton, pasted, rowsOf } from '../e2e/support/lists.js';
import { storageOf } from '../e2e/support/storage.js';
import { timeOf } from '../stand-in/feeds.js';
import { stixIndicator } from '../stand-in/packages.js';
import { FAILURES } from '../stand-in/sources.js';

const names = (prefix, count) => Array.from({ length: count }, (_, at) => `${prefix}-${at}.example.com`);

/** Each service has its own word for a value that it has no story for. */
function isAnswered({ service }, finding) {
  const { outcome } = finding ?? {};
  const verdict = (outcome?.assessment ?? outcome?.lastKnown)?.verdict;
  if (verdict) expect(verdict, `the verdict on ${finding.subject.value}`).toBe(service.verdict);
  return outcome?.state === 'assessed';
}

async function lookup(scene, round) {
  const request = {
    type: 'look-up',
    indicator: { type: 'domain', value: `look-${round}.example.com` },
    action: 'click',
  };
  scene.loupe.ask(request).catch(() => undefined);
  return async () => isAnswered(scene, (await scene.loupe.ask(request)).findings[0]);
}

async function polling(scene, round) {
  const url = `https://scan-${round}.example.com/slow`;
  const scan = () => scene.loupe.ask({ type: 'scan', url, again: false });
  expect((await scan()).findings[0].outcome.state).toBe('analysing');
  return async () => {
    const [finding] = (
      await scene.loupe.ask({ type: 'look-up', indicator: { type: 'url', value: url }, action: 'known' })
    ).findings;
    if (finding.topic === 'url-scan' && finding.outcome.state === 'analysing') return false;
    return (finding.topic === 'url-scan' && isAnswered(scene, finding)) || void (await scan());
  };
}

async function upload(scene, round) {
  const name = `sample-${round}.exe`;
  await scene.loupe.optionsPage
    .getByLabel('File', { exact: true })
    .setInputFiles({ name, mimeType: 'a/b', buffer: Buffer.alloc(2e6, name) });
  const file = async () => (await scene.loupe.ask({ type: 'files' })).find((each) => each.name === name);
  await expect.poll(async () => (await file())?.stage.name, { timeout: 30_000, intervals: [50] }).toBe('waiting');
  let clicks = 0;
  const click = async () =>
    scene.loupe.ask({ type: 'upload-file', id: (await file()).id, runSeconds: 60 }).then(() => clicks++);
  scene.onGo.push(click);
  return async () => {
    const { id, stage, copy } = await file();
    const sent = [scene.service, scene.other].flatMap(({ log }) => log.filter((call) => call.file?.name === name));
    expect(sent.length, `uploads of ${name}`).toBeLessThanOrEqual(clicks);
    // The other service has never had the file, and a copy is gone after a day.
    const isElsewhere =
      stage.name === 'stalled' && !scene.service.log.some((call) => call.isAccepted && call.file.name === name);
    if (stage.name === 'done' || isElsewhere || copy === 'expired' || stage.name === 'cancelled') return true;
    if (stage.name === 'failed') await click();
    if (stage.name === 'stalled') await scene.loupe.ask({ type: 'command-file', id, command: 'check-again' });
    return false;
  };
}

/** Gives the list's id. */
async function startRun(page) {
  await page.bringToFront();
  await checkButton(page).click();
  // The field is emptied once the worker has taken the list.
  await expect(page.getByLabel('Indicators')).toHaveValue('', { timeout: 30_000 });
  const id = page.url().split('/').at(-1);
  await page.close();
  return id;
}

async function isRunDone(scene, id) {
  const { run } = (await storageOf(scene.loupe, 'lists')).lists.find(
    ([[kind, each]]) => kind === 'list' && each === id,
  )[1];
  if (run.state === 'paused') {
    for (const { state, problem } of Object.values(run.lanes))
      if (state === 'paused') expect(problem, 'the reason for a pause').toBeDefined();
    await scene.loupe.ask({ type: 'command-list', id, command: 'resume' });
  }
  if (run.state === 'done') expect(run.done).toBe(run.total);
  return run.state === 'done';
}

async function list(scene, round) {
  const values = names(`list-${round}`, 30);
  const page = await pasted(scene.loupe, values);
  let id;
  scene.onGo.unshift(async () => void (id = await startRun(page)));
  return async () => {
    if (!(await isRunDone(scene, id))) return false;
    const view = await scene.loupe.open(`/workbench.html#/bulk/${id}`);
    await expect(checkButton(view).or(view.getByText('All checked'))).toBeVisible();
    const rows = await rowsOf(view);
    await view.close();
    expect(rows.map(({ indicator }) => indicator).toSorted()).toEqual(values.toSorted());
    const open = rows.filter(({ verdict }) => verdict === 'Not checked');
    for (const row of rows) if (!open.includes(row)) expect(row.verdict.toLowerCase()).toContain(scene.service.verdict);
    if (open.length)
      await scene.loupe.ask({ type: 'check-list', id, choice: { mode: 'lookup', scans: false }, most: values.length });
    return !open.length;
  };
}

async function feed(scene, round) {
  const values = names(`feed-${round}`, 1500);
  for (const service of [scene.service, scene.other])
    service.publish(
      'hash',
      timeOf('hash', round, scene.begunAt),
      values.map((value) => stixIndicator(value)),
    );
  scene.onGo.push(() => setFeed(scene.loupe, 'hash', { isOn: true, pastDays: round + 2 }));
  return async () => {
    const before = await statusOf(scene.loupe, 'hash');
    const listed = await Promise.all(
      [0, 700, 1499].map(async (at) => (await listingsOf(scene.loupe, values[at])).length),
    );
    const after = await statusOf(scene.loupe, 'hash');
    const isStill = !before.progress && !after.progress && before.syncedAt === after.syncedAt;
    if (isStill && !scene.isDamaged) expect(new Set(listed).size, 'a package applied in part').toBe(1);
    if (listed.every(Boolean)) return true;
    // A feed that has no failure to show must get there by itself.
    if (isStill && (after.failure || after.givenUp || scene.isDamaged || after.receipts.some(({ failure }) => failure)))
      await syncNow(scene.loupe, 'hash');
    return false;
  };
}

async function subscription(scene, round) {
  const values = names(`listed-${round}`, 1500);
  const address = scene.lists.put('/list.txt', `${values.join('\n')}\n`);
  const subscribe = () => scene.loupe.ask({ type: 'subscribe', lists: [{ address }] });
  const isListed = async (value) => (await listingsOf(scene.loupe, value)).length > 0;
  scene.onGo.push(subscribe);
  return async () => {
    const [{ entries, failure } = {}] = await scene.loupe.ask({ type: 'subscriptions' });
    expect([0, 1500, undefined], 'a copy applied in part').toContain(entries);
    if (!(await isListed(values[0]))) return void ((failure || scene.isDamaged) && (await subscribe()));
    expect([await isListed(values.at(-1)), await isListed(`listed-${round - 1}-0.example.com`)]).toEqual([true, false]);
    return true;
  };
}

async function note(scene, round) {
  const indicator = { type: 'domain', value: `noted-${round}.example.com` };
  scene.onGo.push(() => scene.loupe.ask({ type: 'add-note', indicator, text: 'Blocked', isMalicious: true }));
  scene.onGo.push(() => scene.loupe.ask({ type: 'watch', indicator }));
  return async () => {
    const kept = [await scene.loupe.ask({ type: 'own-notes' }), await scene.loupe.ask({ type: 'watches' })];
    for (const each of kept) expect(JSON.stringify(each)).toContain(indicator.value);
    return true;
  };
}

export const FURTHER = ['virustotal', 'threatfox', 'misp'];

/** A list that asks only further sources, each of which fails at first in a way of its own. */
async function secondOpinions(scene, round) {
  const values = names(`further-${round}`, 4);
  const page = await pasted(scene.loupe, values);
  const choice = page.getByRole('group', { name: 'Sources to ask' });
  for (const box of await choice.getByRole('checkbox').all()) await box.setChecked(!(await box.isChecked()));
  for (const [at, source] of FURTHER.entries()) scene.sources.play(source, FAILURES[(round + at) % FAILURES.length]);
  let id;
  scene.onGo.unshift(async () => void (id = await startRun(page)));
  return async () => {
    for (const source of FURTHER) scene.sources.play(source);
    if (!(await isRunDone(scene, id))) return false;
    const { rows } = await scene.loupe.ask({ type: 'list-rows', id, block: 0 });
    const answered = rows.flatMap(({ findings }) => findings.filter(({ outcome }) => outcome.state === 'assessed'));
    if (answered.length === values.length * FURTHER.length) return true;
    await scene.loupe.ask({
      type: 'check-list',
      id,
      choice: { mode: 'lookup', scans: false, sources: FURTHER },
      most: 99,
    });
    return false;
  };
}

export const WORK = { lookup, polling, upload, list, secondOpinions, feed, subscription, note };
