// One row for each fault: written as CSV as they come, and summed up at the end.
import fs from 'node:fs';
import { median } from '../vts/scene.js';

const COLUMNS = ['second', 'round', 'fault', 'recovery', 'gap', 'residentKb', 'threads', 'descriptors'];
const HEADER = 'second,round,fault,recovery_ms,gap_ms,resident_kb,threads,descriptors\n';

const column = (rows, key) => rows.map((row) => row[key]);

export class Record {
  rows = [];
  #file;

  /** `file` may be undefined. */
  constructor(file) {
    this.#file = file;
    if (file) fs.writeFileSync(file, HEADER);
  }

  add(row) {
    this.rows.push(row);
    const cells = COLUMNS.map((key) => (key === 'fault' ? row[key] : Math.round(row[key])));
    if (this.#file) fs.appendFileSync(this.#file, `${cells}\n`);
  }

  /** The median of the samples of each round. */
  residentKbByRound(rounds) {
    const ofRound = (round) => this.rows.filter((row) => row.round === round);
    return Array.from({ length: rounds }, (_, i) => median(column(ofRound(i + 1), 'residentKb')));
  }

  summary(first) {
    const line = (name, ...cells) => name.padEnd(32) + cells.map((cell) => `${cell}`.padStart(12)).join('');
    const kinds = [...new Set(column(this.rows, 'fault'))].sort();
    const describe = (name, rows) => {
      const times = column(rows, 'recovery');
      const figures = [median(times), Math.max(...times), Math.max(...column(rows, 'gap'))];
      return line(name, rows.length, ...figures.map(Math.round));
    };
    const usage = (name, { residentKb, threads, descriptors }) => line(name, residentKb, threads, descriptors);
    return [
      line('', 'faults', 'median ms', 'worst ms', 'gap ms'),
      ...kinds.map((kind) => describe(kind, this.rows.filter(({ fault }) => fault === kind))),
      describe('all', this.rows),
      '',
      line('', 'resident kB', 'threads', 'descriptors'),
      usage('before the first fault', first),
      usage('after the last', this.rows.at(-1)),
    ].join('\n');
  }
}
