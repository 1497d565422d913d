// The seats' clocks. At most one runs.

const TICK_MILLISECONDS = 100;

export class Clock {
  /** @type {number | undefined} */
  #seat;
  #since = 0;
  #timer = 0;

  /**
   * @param {number[]} left Each seat's time, which is kept up to date.
   * @param {(running: number | undefined) => void} tick
   * @param {(seat: number) => void} flag
   */
  constructor(left, tick, flag) {
    this.left = left;
    this.tick = () => tick(this.#seat);
    this.flag = flag;
  }

  /** @param {number} seat */
  run(seat) {
    this.stop();
    [this.#seat, this.#since] = [seat, performance.now()];
    this.#timer = setInterval(() => this.check(), TICK_MILLISECONDS);
    this.tick();
  }

  stop() {
    this.#charge();
    this.#seat = undefined;
    clearInterval(this.#timer);
    this.tick();
  }

  /** Whether the running clock, if any, still has time. If not, it stops and its flag falls. */
  check() {
    const seat = this.#seat;
    this.#charge();
    this.tick();
    if (seat === undefined || this.left[seat] > 0) return true;
    this.stop();
    this.flag(seat);
    return false;
  }

  #charge() {
    const now = performance.now();
    if (this.#seat !== undefined) this.left[this.#seat] = Math.max(0, this.left[this.#seat] - (now - this.#since));
    this.#since = now;
  }
}
