// Ask the kernel for frames, without ever building a backlog. `link.py` is the other end.

const LOST = 5000; // ms after which a request no longer holds back the next one
const MOST_MOVES = 4; // of a drag on their way at once, which hides a distant server's delay

export class Link {
  #waiting = []; // actions and typed numbers, not yet sent
  #flying = new Map(); // requests that have no reply yet, by id
  #id = 0;
  #seen = 0;
  #cost = 0; // ms that the kernel took for its latest frame
  #timer;

  /** `reader` has the `state`, says when it `lacksFrame`, and gets each message in `hear`. */
  constructor(channel, reader) {
    Object.assign(this, { channel, reader });
    channel.on("msg:custom", (message, buffers) => this.#receive(message, buffers));
  }

  get busy() {
    return this.#waiting.length + this.#flying.size > 0;
  }

  /** Queue a request. Of the moves of a drag, only the latest matters. */
  request(request) {
    if (isMove(request) && isMove(this.#waiting.at(-1))) this.#waiting.pop();
    this.#waiting.push({ ...request, moves: this.reader.moves });
    this.pump();
  }

  wish(wishes) {
    this.channel.send({ wishes, seen: this.#seen });
  }

  /** Send the next request, if there is one and the kernel is ready for it. */
  pump() {
    const now = performance.now();
    const request = this.#waiting[0] ?? (this.reader.lacksFrame && {});
    const flying = [...this.#flying.values()].filter(({ sent }) => now - sent < LOST);
    clearTimeout(this.#timer);
    if (!request) return;
    if (flying.length) {
      const overlaps = [request, ...flying].every(isMove) && flying.length < MOST_MOVES;
      const wait = flying.at(-1).sent + (overlaps ? 1.2 * this.#cost : LOST) - now;
      if (wait > 0) return void (this.#timer = setTimeout(() => this.pump(), wait + 1));
    }
    this.#waiting.shift();
    const { state, moves } = this.reader;
    this.#flying.set(++this.#id, { moves, ...request, state, sent: now });
    this.channel.send({ ...request, id: this.#id, state, seen: this.#seen });
  }

  #receive(message, buffers) {
    const request = this.#flying.get(message.id);
    for (const id of this.#flying.keys()) if (id <= message.id) this.#flying.delete(id);
    this.#seen = message.sent;
    if (message.frame) {
      message.frame.picture = new Blob(buffers);
      this.#cost = message.frame.cost;
    }
    this.reader.hear(message, request);
  }
}

const isMove = (request) => request?.action?.[0] === "move";
