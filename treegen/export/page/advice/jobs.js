// Long work that leaves a page or a server free meanwhile. A `job` is a generator that yields
// wherever it can take a break, and returns its result.

/** @import { Job } from "./types.js" */

const SLICE_MS = 12;
const MOST_REMEMBERED = 60;

/**
 * Wraps a function that makes jobs, so that the same arguments are not worked on twice.
 * @template {unknown[]} Parameters
 * @template Result
 * @param {(...parameters: Parameters) => Job<Result>} makeJob
 * @returns {(...parameters: Parameters) => Job<Result>}
 */
export function remembering(makeJob) {
  const tasks = new Map();
  return function* (...parameters) {
    const key = JSON.stringify(parameters);
    const task = tasks.get(key) ?? { job: makeJob(...parameters), step: { done: false } };
    // A Map keeps its order, so the first key is the one that was used longest ago.
    tasks.delete(key);
    tasks.set(key, task);
    if (tasks.size > MOST_REMEMBERED) tasks.delete(tasks.keys().next().value);
    while (!task.step.done) {
      task.step = task.job.next();
      if (!task.step.done) yield;
    }
    return task.step.value;
  };
}

/**
 * Runs a job to its end, with no break.
 * @template Result
 * @param {Job<Result>} job
 */
export function complete(job) {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

/**
 * Runs a job in slices, and lets other events in between them. A short job takes no break.
 * @template Result
 * @param {Job<Result>} job
 * @param {{ aborted: boolean, reason?: unknown }} [signal]
 */
export async function inSlices(job, signal) {
  for (;;) {
    if (signal?.aborted) throw signal.reason;
    const deadline = performance.now() + SLICE_MS;
    do {
      const step = job.next();
      if (step.done) return step.value;
    } while (performance.now() < deadline);
    await nextTask();
  }
}

/** Unlike a timer, a message is never delayed. */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve(null);
    };
    port2.postMessage(null);
  });
}
