import { expect, onTestFinished } from 'vitest';
import { KEYS, startService } from '../../stand-in/service.js';
import { FILES } from '../../stand-in/stories.js';
import { gate, HOUR, MINUTE, test, until } from './harness.js';

const outcomeOf = ({ findings }) => findings[0].outcome;

test('an answer is reused for as long as its verdict allows, also by a new worker', async ({ worker, service }) => {
  for (const value of ['203.0.113.44', '198.51.100.9']) await worker.lookUp(value);
  worker.stop();
  await worker.advance(3 * HOUR);
  for (const value of ['203.0.113.44', '198.51.100.9']) await worker.lookUp(value);
  expect(service.calls().slice(2)).toEqual(['/v2/ip/query 198.51.100.9']);
});

test('equal requests in flight share one call', async ({ worker, service }) => {
  const held = gate();
  service.script({ until: held.until });
  const answers = Promise.all([1, 2, 3].map(() => worker.lookUp('203.0.113.44')));
  await until(() => service.log.length);
  held.open();
  expect((await answers).map((answer) => outcomeOf(answer).assessment.verdict)).toEqual(Array(3).fill('malicious'));
  expect(service.log).toHaveLength(1);
});

test('an analysis is polled to its end although the worker is stopped', async ({ worker, service }) => {
  expect(outcomeOf(await worker.lookUp(FILES.pending.sha256)).state).toBe('analysing');
  await worker.settle();
  worker.stop();
  await worker.advance(2 * MINUTE);
  expect(outcomeOf(await worker.lookUp(FILES.pending.sha256, 'known')).assessment.verdict).toBe('suspicious');
  expect(service.log).toHaveLength(3);
  await worker.advance(HOUR);
  expect(service.log).toHaveLength(3);
});

const IN_PROGRESS = { status: 202, msg: ' In Progress' };
const stageOf = async (worker) => (await worker.ask({ type: 'files' }))[0].stage.name;

test('an uploaded file is followed to its verdict, across a stop and a restart', async ({ worker, service }) => {
  const id = await worker.addFile('notes.ps1', 'Get-Date');
  service.script({}, IN_PROGRESS, IN_PROGRESS);
  await worker.ask({ type: 'upload-file', id, runSeconds: 60 });
  await worker.advance(1000);
  worker.stop();
  expect(await stageOf(worker)).toBe('analysing');
  await worker.restartBrowser();
  await worker.advance(5 * MINUTE);
  expect(service.log.filter(({ file }) => file)).toMatchObject([{ file: { name: 'notes.ps1', bytes: 8 } }]);
  expect(await stageOf(worker)).toBe('done');
});

test('polling an upload ends within the hour, and “Check again” takes it up', async ({ worker, service }) => {
  const id = await worker.addFile('notes.ps1', 'Get-Date');
  service.script({}, ...Array.from({ length: 15 }, () => IN_PROGRESS));
  await worker.ask({ type: 'upload-file', id, runSeconds: 60 });
  await worker.advance(HOUR);
  expect(await stageOf(worker)).toBe('stalled');
  await worker.ask({ type: 'command-file', id, command: 'check-again' });
  await worker.advance(5 * MINUTE);
  expect(await stageOf(worker)).toBe('done');
  expect(service.log.filter(({ file }) => file)).toHaveLength(1);
});

test('an analysis goes on after the browser restarts, and asking meanwhile costs nothing', async ({
  worker,
  service,
}) => {
  for (const _ of [1, 2]) expect(outcomeOf(await worker.lookUp(FILES.pending.md5)).state).toBe('analysing');
  await worker.restartBrowser();
  await worker.advance(MINUTE);
  expect(outcomeOf(await worker.lookUp(FILES.pending.md5)).assessment.verdict).toBe('suspicious');
  expect(service.log).toHaveLength(3);
});

test('a hover is answered while background work waits', async ({ worker, service }) => {
  await worker.setLevel('https://soc.example.org', 'console');
  await worker.change({ autoCheck: true });
  const [frame, held] = [worker.frame('https://soc.example.org/'), gate()];
  service.holdBack(({ subject }) => subject.startsWith('198.') && held.until);
  const background = Array.from({ length: 20 }, (_, at) => frame.lookUp(`198.51.100.${at}`, 'auto'));
  await until(() => service.log.length);
  expect(outcomeOf(await frame.lookUp('203.0.113.44')).assessment.verdict).toBe('malicious');
  held.open();
  await Promise.all(background);
});

test('one service’s answers never stand for another’s, even one that arrives late', async ({ worker, service }) => {
  await worker.lookUp('203.0.113.44');
  const [held, other] = [gate(), await startService()];
  onTestFinished(other.close);
  service.script({ until: held.until });
  const late = worker.lookUp('203.0.113.77');
  await until(() => service.log.length === 2);
  await worker.connect(other, KEYS.premium);
  held.open();
  expect(outcomeOf(await late)).toMatchObject({ problem: { kind: 'connection-changed' } });
  expect((await worker.lookUp('203.0.113.44')).service).toBe(other.host);
  expect(other.calls()).toEqual(['/v2/ip/query 203.0.113.44']);
});
