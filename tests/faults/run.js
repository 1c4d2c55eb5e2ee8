// Runs all kinds of lasting work under a seeded schedule of faults, and sees each to its end.
import { setTimeout as wait } from 'node:timers/promises';
import { expect } from '@playwright/test';
import * as fc from 'fast-check';
import { startLoupe } from '../e2e/support/browser.js';
import { statusOf } from '../e2e/support/feeds.js';
import { storageOf } from '../e2e/support/storage.js';
import { startLists } from '../stand-in/lists.js';
import { KEYS, startService } from '../stand-in/service.js';
import { startSources } from '../stand-in/sources.js';
import { FAULTS } from './kinds.js';
import { FURTHER, WORK } from './work.js';

const KINDS = Object.keys(FAULTS);
const FAULTS_A_ROUND = 5;
const MOST_TURNS = 150;
/** An upload's polls, twice over for a "Check again". */
const MOST_CALLS_FOR_ONE_THING = 34;

/** Every three rounds have each kind of fault once, in an order and at moments that the seed decides. */
export function scheduleOf(seed, rounds) {
  const shuffled = fc.sample(fc.shuffledSubarray(KINDS, { minLength: KINDS.length }), { seed, numRuns: rounds }).flat();
  const pauses = fc.sample(fc.noBias(fc.nat(250)), { seed, numRuns: shuffled.length });
  const faults = shuffled.map((kind, at) => ({ kind, afterMs: pauses[at] }));
  return Array.from({ length: rounds }, (_, round) =>
    faults.slice(round * FAULTS_A_ROUND, (round + 1) * FAULTS_A_ROUND),
  );
}

const serviceThatSays = async (verdict) => {
  const retell = (answer) =>
    answer.raw === undefined ? JSON.parse(JSON.stringify(answer).replaceAll('"unknown"', `"${verdict}"`)) : answer;
  return { ...(await startService({ delay: () => wait(40), retell })), verdict };
};

async function playRound(scene, faults, round) {
  scene.onGo = [];
  const open = new Map();
  for (const [name, begin] of Object.entries(WORK).toReversed()) open.set(name, await begin(scene, round));
  for (const go of scene.onGo) await go();
  for (const { kind, afterMs } of faults) await wait(afterMs).then(() => FAULTS[kind](scene));

  for (let turn = 0; open.size && turn < MOST_TURNS; turn++) {
    for (const [name, hasEnded] of open) if (await hasEnded()) open.delete(name);
    await scene.loupe.skipHours(0.03);
    await scene.loupe.ringAlarm();
    await wait(scene.isPatient ? 300 : 100);
  }
  if (open.size) {
    const { jobs } = await storageOf(scene.loupe, 'jobs');
    const feed = await statusOf(scene.loupe, 'hash');
    const calls = scene.service.log.slice(-10).map(({ path, parameters }) => [path, parameters]);
    throw new Error(`Stuck: ${[...open.keys()]}\n${JSON.stringify({ jobs, feed, calls })}`);
  }
  for (const service of [scene.service, scene.other]) service.unscript();
}

function checkCalls({ service, other, sink }) {
  expect(sink.log, 'requests that followed a redirect').toEqual([]);
  const counts = new Map();
  for (const { subject } of [...service.log, ...other.log])
    if (subject) counts.set(subject, (counts.get(subject) ?? 0) + 1);
  expect(
    [...counts].filter(([, count]) => count > MOST_CALLS_FOR_ONE_THING),
    'retries without bound',
  ).toEqual([]);
}

/** `isPatient` lets a stalled reply run into the real time limit. */
export async function runFaults({ seed, rounds, isPatient = false, say = () => {} }) {
  const [service, other, sink] = [
    await serviceThatSays('unknown'),
    await serviceThatSays('suspicious'),
    await startService(),
  ];
  const [lists, sources] = [await startLists(), await startSources()];
  const scene = { loupe: await startLoupe({}), service, other, sink, lists, sources, isPatient, begunAt: Date.now() };
  try {
    await scene.loupe.connect(service, KEYS.premium);
    await sources.connect(scene.loupe, FURTHER);
    await scene.loupe.change({ sources: { virustotal: { perMinute: 100 }, misp: { onHover: false } } });
    for (const [round, faults] of scheduleOf(seed, rounds).entries()) {
      const story = `Seed ${seed}, round ${round + 1}: ${faults.map(({ kind }) => kind).join(', ')}`;
      say(story);
      await playRound(scene, faults, round).catch((error) => {
        throw new Error(`${story}\n${error.message}`, { cause: error });
      });
      checkCalls(scene);
    }
    expect(scene.loupe.errors, 'uncaught errors in any page').toEqual([]);
  } finally {
    await scene.loupe.discard();
    for (const each of [service, other, sink, lists, sources]) each.close();
  }
}
