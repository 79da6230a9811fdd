// The VTube Studio simulator as a program that can be frozen and killed.
import { fork } from 'node:child_process';
import { once } from 'node:events';

export class Studio {
  /** The name in MODELS of the model that it starts with. */
  model = 'usual';
  #tokens = [];
  #child;
  #waiting = new Map();
  #count = 0;

  constructor(port) {
    this.port = port;
  }

  /** As the real one does, it remembers the plugins that were allowed. */
  async start() {
    this.#child = fork(new URL('studio-process.js', import.meta.url), { execArgv: [] });
    this.#child.on('message', ({ id, result }) => {
      this.#waiting.get(id)(result);
      this.#waiting.delete(id);
    });
    await this.ask('start', { port: this.port, tokens: this.#tokens, model: this.model });
  }

  /** Runs one of the commands in studio-process.js. */
  ask(command, argument) {
    const id = ++this.#count;
    this.#child.send({ id, command, argument });
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  freeze() {
    this.#child.kill('SIGSTOP');
  }

  thaw() {
    this.#child.kill('SIGCONT');
  }

  async kill() {
    this.#tokens = await this.ask('tokens');
    await this.dispose();
  }

  async dispose() {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'exit');
  }
}
