// Choices that follow from a seed alone, however the run is timed.
import { createHash } from 'node:crypto';

export class Chance {
  #draws = 0;

  constructor(seed) {
    this.seed = seed;
  }

  /** A whole number from `least` to `most`. */
  between(least, most) {
    const digest = createHash('sha256').update(`${this.seed} ${this.#draws++}`).digest();
    return least + (digest.readUInt32BE() % (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  shuffle(items) {
    const left = [...items];
    return items.map(() => left.splice(this.between(0, left.length - 1), 1)[0]);
  }
}
