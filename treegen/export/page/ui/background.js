// Lets a view, which draws all at once, use answers that take time.

let hasPainted = false;
let markPainted = () => {};
const firstPaint = new Promise((resolve) => (markPainted = () => resolve(null)));

/** Lets the work begin. Nothing may delay the first picture. */
export function startBackground() {
  hasPainted = true;
  markPainted();
}

/** Asks one question at a time for a view. */
export class Background {
  /** @type {{ text: string, asking: AbortController, answer?: unknown } | null} */
  #current = null;
  #onAnswer;

  /** @param {() => void} onAnswer */
  constructor(onAnswer) {
    this.#onAnswer = onAnswer;
  }

  /**
   * The answer, or undefined until `onAnswer` is called. A new `key` drops the question before it.
   * @template Answer
   * @param {unknown} key
   * @param {(signal: AbortSignal) => Promise<Answer> | Answer} ask
   */
  result(key, ask) {
    const text = JSON.stringify(key);
    if (this.#current?.text !== text) {
      this.#current?.asking.abort();
      this.#current = { text, asking: new AbortController() };
      this.#await(this.#current, ask);
    }
    return /** @type {Answer | undefined} */ (this.#current.answer);
  }

  /** Drops the question, since its answer is no longer wanted. */
  stop() {
    this.#current?.asking.abort();
    this.#current = null;
  }

  /**
   * @param {{ asking: AbortController, answer?: unknown }} question
   * @param {(signal: AbortSignal) => unknown} ask
   */
  async #await(question, ask) {
    const { signal } = question.asking;
    if (!hasPainted) await firstPaint;
    try {
      question.answer = await ask(signal);
    } catch (error) {
      if (error !== signal.reason) throw error;
    }
    if (!signal.aborted) this.#onAnswer();
  }
}
