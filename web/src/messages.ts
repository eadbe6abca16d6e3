import { Command } from "./engine";
import type { Game } from "./game";
import { Listeners, type Unsubscribe } from "./listeners";
import type { Read, Reader, Writer } from "./values";

enum Notice {
  Event,
  Call,
  Reply,
}

interface Incoming {
  readonly notice: Notice;
  readonly index: number;
  readonly id: number;
  readonly value: unknown;
}

type Declared = Game["messages"][number];
type Handler = (request: unknown) => unknown;

/** Runs a command for one view, and sends what it queued soon after. */
export type Post = (command: Command, write: (writer: Writer) => void) => Reader;

/** How long after joining a message waits for its handler, while the page is still setting up. */
const setUpTime = 5000;

/** One view's events and calls, in both directions. */
export class Messages {
  private readonly listeners: Listeners<unknown>[];
  private readonly answers = new Map<number, Handler>();
  private readonly calls = new Map<number, { resolve(reply: unknown): void; reject(error: Error): void }>();
  private due: Incoming[] = [];
  private early: Incoming[] = [];
  private setUpEnds?: number;

  constructor(
    private readonly game: Game,
    private readonly post: Post,
  ) {
    this.listeners = game.messages.map(() => new Listeners());
  }

  has(name: string): boolean {
    return this.game.messages.some((message) => message.name === name);
  }

  private find(name: string): [number, Declared] {
    const index = this.game.messages.findIndex((message) => message.name === name);
    if (index < 0) throw new Error(`the game declares no "${name}"`);
    return [index, this.game.messages[index] as Declared];
  }

  on(name: string, handler: (value: unknown) => void): Unsubscribe {
    return (this.listeners[this.find(name)[0]] as Listeners<unknown>).add(handler);
  }

  answer(name: string, handler: Handler): void {
    this.answers.set(this.find(name)[0], handler);
  }

  send(name: string, value: unknown): void {
    const [index, { request }] = this.find(name);
    this.post(Command.Send, (writer) => writer.number(index).value(request, value));
  }

  call(name: string, value: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const [index, { request }] = this.find(name);
      const id = this.post(Command.Call, (writer) => writer.number(index).value(request, value)).number();
      this.calls.set(id, { resolve, reject });
    });
  }

  read(frame: Reader): void {
    for (let left = frame.number(); left > 0; left--) {
      const notice: Notice = frame.number();
      const index = frame.number();
      const id = frame.number();
      const { requestReader, replyReader } = this.game.messages[index] as Declared;
      const read = this.game.readers[notice === Notice.Reply ? (replyReader as number) : requestReader] as Read;
      const value = frame.boolean() ? new Error(frame.text()) : read(frame);
      this.due.push({ notice, index, id, value });
    }
  }

  announce(now: number): void {
    this.setUpEnds ??= now + setUpTime;
    if (this.due.length + this.early.length === 0) return;
    const due = [...this.early, ...this.due];
    this.due = [];
    this.early = [];
    for (const incoming of due) {
      if (now < this.setUpEnds && !this.isAwaited(incoming)) this.early.push(incoming);
      else this.dispatch(incoming);
    }
  }

  /** Fails the calls that can no longer get a reply. */
  abandon(error: Error): void {
    for (const call of this.calls.values()) call.reject(error);
    this.calls.clear();
  }

  private isAwaited({ notice, index }: Incoming): boolean {
    return notice === Notice.Reply || this.answers.has(index) || !this.listeners[index]?.empty;
  }

  private dispatch({ notice, index, id, value }: Incoming): void {
    if (notice === Notice.Event) {
      this.listeners[index]?.call(value);
    } else if (notice === Notice.Call) {
      void this.reply(index, id, value);
    } else {
      const call = this.calls.get(id);
      this.calls.delete(id);
      if (value instanceof Error) call?.reject(value);
      else call?.resolve(value);
    }
  }

  private async reply(index: number, id: number, request: unknown): Promise<void> {
    const { name, reply } = this.game.messages[index] as Declared;
    try {
      const handler = this.answers.get(index);
      if (!handler) throw new Error(`the page does not answer ${name}`);
      const value = await handler(request);
      this.post(Command.Reply, (writer) => writer.number(index).number(id).number(false).value(reply, value));
    } catch (error) {
      const text = error instanceof Error ? error.message : String(error);
      this.post(Command.Reply, (writer) => writer.number(index).number(id).number(true).text(text));
    }
  }
}
