const TICK_MS = 20;

/**
 * Watches a stream of frames. Gaps are counted in ticks of a timer, which skips the time for which
 * the machine kept this process waiting. So load does not lengthen them, and a stuck bridge does.
 */
export class Flow {
  #ticks = 0;
  #mostTicks = 0;
  #hasMouthOpened = false;

  constructor() {
    const tick = () => (this.#mostTicks = Math.max(this.#mostTicks, ++this.#ticks));
    setInterval(tick, TICK_MS).unref();
  }

  noteFrame(mouth) {
    this.#ticks = 0;
    this.#hasMouthOpened ||= mouth > 0.2;
  }

  /** Whether the mouth has opened since `forgetMouth`. */
  get hasMouthOpened() {
    return this.#hasMouthOpened;
  }

  forgetMouth() {
    this.#hasMouthOpened = false;
  }

  /** The longest gap since the last call, in ms. */
  takeGap() {
    const gap = this.#mostTicks * TICK_MS;
    this.#mostTicks = 0;
    return gap;
  }
}
