import WebSocket from "ws";

// What Home Assistant sends is the thing under test, so it is not typed here.
export type Message = ReturnType<typeof JSON.parse>;

/** The barest client of Home Assistant's WebSocket API. It keeps every message, in the order they came. */
export class WireClient {
  readonly received: Message[] = [];
  /** How many frames held several messages. */
  coalescedFrames = 0;
  readonly closed: Promise<void>;
  readonly #socket: WebSocket;
  readonly #wakers = new Set<() => void>();
  #lastId = 0;

  constructor(url: string) {
    this.#socket = new WebSocket(`${url.replace(/^http/, "ws")}/api/websocket`);
    const wake = () => this.#wakers.forEach((waker) => waker());
    this.#socket.on("message", (data: Buffer) => {
      const parsed = JSON.parse(data.toString());
      if (Array.isArray(parsed)) this.coalescedFrames++;
      this.received.push(...[parsed].flat());
      wake();
    });
    // A close always follows, and that is what callers hear of.
    this.#socket.on("error", () => undefined);
    this.closed = new Promise<void>((resolve) => this.#socket.on("close", () => resolve())).then(wake);
  }

  static async signIn(url: string, token: string): Promise<WireClient> {
    const client = new WireClient(url);
    const answer = await client.authenticate(token);
    if (answer.type !== "auth_ok") throw new Error(`Home Assistant refused the token: ${answer.message}`);
    return client;
  }

  get isOpen(): boolean {
    return this.#socket.readyState === WebSocket.OPEN;
  }

  async authenticate(token: string): Promise<Message> {
    await this.find(({ type }) => type === "auth_required");
    this.#socket.send(JSON.stringify({ type: "auth", access_token: token }));
    return this.find(({ type }) => type === "auth_ok" || type === "auth_invalid");
  }

  /** The first message that matches, whether it has come already or is yet to. */
  find(matches: (message: Message) => boolean, from = 0): Promise<Message> {
    return new Promise((resolve, reject) => {
      const look = () => {
        const found = this.received.slice(from).find(matches);
        from = this.received.length;
        if (!found && this.#socket.readyState !== WebSocket.CLOSED) return;
        this.#wakers.delete(look);
        if (found) resolve(found);
        else reject(new Error("The connection to Home Assistant closed."));
      };
      this.#wakers.add(look);
      look();
    });
  }

  /** Gives the whole answer, be it a failure. */
  send(message: Message): Promise<Message> {
    const sent = { id: ++this.#lastId, ...message };
    if (this.isOpen) this.#socket.send(JSON.stringify(sent));
    return this.find(({ id, type }) => id === sent.id && type !== "event", this.received.length);
  }

  /** Gives the result, or throws an error that has Home Assistant's `code`. */
  async command(message: Message): Promise<Message> {
    const { error, result } = await this.send(message);
    if (error) throw Object.assign(new Error(`${message.type}: ${error.message}`), { code: error.code });
    return result;
  }

  async subscribe(message: Message) {
    const { id, error } = await this.send(message);
    if (error) throw Object.assign(new Error(error.message), { code: error.code });
    const isOwn = (other: Message) => other.id === id && other.type === "event";
    return {
      id: id as number,
      events: (): Message[] => this.received.filter(isOwn).map(({ event }) => event),
      first: async (matches: (event: Message) => boolean = () => true): Promise<Message> =>
        (await this.find((other) => isOwn(other) && matches(other.event))).event,
    };
  }

  async close(): Promise<void> {
    this.#socket.terminate();
    await this.closed;
  }
}
