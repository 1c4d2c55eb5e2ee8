// What the benchmarks of ratios share.
import { percentile } from './trace.js';

/** A shared machine's speed can change by half from one round to the next. */
export const ROUNDS = Number(process.env.LOUPE_ROUNDS ?? 5);

export const median = (values) => percentile(values, 0.5);

/** Runs each side in turn, so that a change in the machine's speed meets all. Gives each side's results. */
export async function inTurns(sides, measure, rounds = ROUNDS) {
  const results = sides.map(() => []);
  for (let round = 0; round < rounds; round++)
    for (const [at, side] of sides.entries()) results[at].push(await measure(side, round));
  return results;
}

export function reportRatio(name, ours, theirs, unit, aim, note = '') {
  const [a, b] = [median(ours), median(theirs)];
  const spread = (values) => `${Math.min(...values).toFixed(1)} to ${Math.max(...values).toFixed(1)}`;
  console.log(
    `${name.padEnd(58)}${(a / b).toFixed(2)}×  ${a / b <= aim ? 'within' : 'OVER  '} ${aim}   ` +
      `${a.toFixed(1)} ${unit} (${spread(ours)}) against ${b.toFixed(1)} (${spread(theirs)}) ${note}`,
  );
}

/** The CPU time in ms that all of a browser's processes spend on `work`. Those that it starts must still run at its end. */
export async function cpuOf(context, work) {
  const session = await context.browser().newBrowserCDPSession();
  const read = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
  const before = new Map((await read()).map(({ id, cpuTime }) => [id, cpuTime]));
  await work();
  const seconds = (await read()).reduce((sum, { id, cpuTime }) => sum + cpuTime - (before.get(id) ?? 0), 0);
  await session.detach();
  return seconds * 1000;
}

/** Runs the scenes that the command line names, or all. */
export async function runScenes(scenes) {
  const chosen = process.argv.slice(2);
  for (const [name, scene] of Object.entries(scenes)) if (!chosen.length || chosen.includes(name)) await scene();
}
