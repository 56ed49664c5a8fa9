// Long work that leaves the page free to take input. A `job` is a generator that yields wherever it
// can take a break, and returns its result.

const SLICE_MS = 12;
const MOST_REMEMBERED = 60;

/** Wraps a function that makes jobs, so that the same arguments are not worked on twice. */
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

/** Runs a job to its end, with no break. */
export function complete(job) {
  for (;;) {
    const { done, value } = job.next();
    if (done) return value;
  }
}

/**
 * Runs one job at a time for a view. `result(key, makeJob)` gives the job's result, or undefined
 * while it is at work, and then calls `onDone` later. A new key drops the job before it.
 */
export class Background {
  #current = null;
  #onDone;

  constructor(onDone) {
    this.#onDone = onDone;
  }

  result(key, makeJob) {
    const text = JSON.stringify(key);
    if (this.#current?.text !== text) {
      const task = (this.#current = { text, job: makeJob(), done: false, value: undefined });
      // A short job ends at once, without a flicker. But nothing may delay the first picture.
      if (hasPainted) runSlice(task);
      if (!task.done) this.#finish(task);
    }
    return this.#current.value;
  }

  async #finish(task) {
    await firstPaint;
    while (!task.done) {
      await nextTask();
      if (this.#current !== task) return;
      runSlice(task);
    }
    this.#onDone();
  }
}

let hasPainted = false;
let markPainted;
const firstPaint = new Promise((resolve) => (markPainted = resolve));

/** Lets the jobs begin. */
export function startJobs() {
  hasPainted = true;
  markPainted();
}

function runSlice(task) {
  const deadline = performance.now() + SLICE_MS;
  while (!task.done && performance.now() < deadline) {
    const { done, value } = task.job.next();
    if (done) Object.assign(task, { done, value });
  }
}

/** Lets the browser paint and take input. Unlike a timer, a message is never delayed. */
function nextTask() {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}
