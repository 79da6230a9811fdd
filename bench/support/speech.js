// Speech to measure with.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { ROOT } from '../../tests/e2e/support/bridge.js';
import { RATE, wav } from '../../tests/e2e/support/sound.js';
import { convert } from '../../tests/e2e/support/upload.js';

/** @param {Buffer} file */
function samplesOf(file) {
  const bytes = convert(file, `-f f32le -ac 1 -ar ${RATE}`);
  return Array.from({ length: bytes.length / 4 }, (_, i) => bytes.readFloatLE(4 * i));
}

/** The samples of a line of the demo. @param {string} name */
export const demoLine = (name) => samplesOf(fs.readFileSync(`${ROOT}bridge/cli/demo/${name}.opus`));

/** @param {string} text @param {string} voice of espeak-ng */
export const synthesise = (text, voice) => samplesOf(execFileSync('espeak-ng', ['-v', voice, '--stdout', text]));

/** Ten seconds of talk. */
export const talk = () => ['hello', 'voice', 'turn'].flatMap(demoLine).slice(0, 10 * RATE);

/** Gives an MP3 file of talk that is just short of so many minutes, a multiple of 3. */
export function longTalker() {
  const part = convert(wav(talk()), '-f mp3 -b:a 48k -write_xing 0 -id3v2_version 0');
  return (/** @type {number} */ minutes) => Buffer.concat(Array((minutes / 3) * 17).fill(part));
}
