import { RoomError } from "./game";
import { Reader, Writer } from "./values";
import { wasi } from "./wasi";

/** The order is that of Command in internal/bridge. */
export enum Command {
  Connect,
  Receive,
  Lose,
  LoseDatagrams,
  Advance,
  Draw,
  Flush,
  Describe,
  Simulate,
  SetTransport,
  Prepared,
  Carry,
  CarryOn,
  OpenReplay,
  SteerReplay,
  AddView,
  Leave,
  Input,
  Send,
  Call,
  Reply,
  Configure,
  Stats,
  Confirmed,
}

export enum Channel {
  Ordered,
  Datagram,
}

enum Status {
  Done,
  Refused,
  Crashed,
}

/** What the Go side asks of the page. None of these may call back into the engine at once. */
export interface Link {
  /** With no server, it dials the one that was first asked. */
  dial(server: string): void;
  rebuild(move: Reader): void;
  /** The bytes are valid only during the call. */
  send(channel: Channel, message: Uint8Array<ArrayBuffer>): void;
  hangUp(): void;
  openDatagrams(offer: Reader): void;
  closeDatagrams(): void;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  arguments(count: number): number;
  message(length: number): number;
  run(command: Command, now: number): number;
}

export const seed = () => crypto.getRandomValues(new Uint8Array(32));

/** One instance of a game's WebAssembly, which holds the rules and all of the netcode. */
export class Engine {
  private readonly writer = new Writer();
  private readonly reader = new Reader();
  private readonly settings = new Map<number, Writer>();
  private bytes = new Uint8Array(0);
  private exports!: Exports;

  static async start(module: WebAssembly.Module, link: Link): Promise<Engine> {
    const engine = new Engine();
    const memory = () => engine.exports.memory.buffer;
    const instance = await WebAssembly.instantiate(module, {
      wasi_snapshot_preview1: wasi(memory),
      page: {
        dial: (start: number, length: number) =>
          link.dial(new TextDecoder().decode(new Uint8Array(memory(), start, length))),
        rebuild: (move: number) => link.rebuild(engine.readAt(move)),
        send: (channel: Channel, start: number, length: number) =>
          link.send(channel, new Uint8Array(memory(), start, length)),
        hangUp: () => link.hangUp(),
        openDatagrams: (offer: number) => link.openDatagrams(engine.readAt(offer)),
        closeDatagrams: () => link.closeDatagrams(),
      },
    });
    engine.exports = instance.exports as unknown as Exports;
    engine.exports._initialize();
    return engine;
  }

  /** Starts the arguments of the next command. */
  write(): Writer {
    this.writer.length = 0;
    return this.writer;
  }

  /**
   * Runs a command, and returns its result, which is valid until the next one.
   * It throws a plain Error if Go refuses the arguments, and a RoomError if Go panics.
   */
  run(command: Command, now = 0): Reader {
    const { numbers, length } = this.writer;
    if (length > 0) {
      const target = this.readAt(this.exports.arguments(length));
      for (let i = 0; i < length; i++) target.numbers[target.at + i] = numbers[i] as number;
      this.writer.length = 0;
    }
    const result = this.readAt(this.exports.run(command, now));
    const status: Status = result.number();
    if (status === Status.Refused) throw new Error(result.text());
    if (status === Status.Crashed) {
      const stack = result.text();
      console.error("tickwire: the game's rules panicked in this page:", stack);
      dispatchEvent(new CustomEvent("tickwire:panic", { detail: stack }));
      throw new RoomError("page-crashed", "the game stopped because of an error in its rules");
    }
    return result;
  }

  /** Runs a command whose effect lasts, so that `inherit` can repeat it. A view has settings of its own. */
  set(command: Command, view = 0): void {
    const key = view * 64 + command;
    if (!this.settings.has(key)) this.settings.set(key, new Writer());
    this.settings.get(key)?.copy(this.writer);
    this.run(command);
  }

  /** Goes on with the session that another engine has stopped for a move. */
  inherit(old: Engine, build: string): void {
    const carried = old.run(Command.Carry);
    this.write().bytes(seed()).text(build).bytes(carried.bytes()).bytes(carried.bytes());
    this.run(Command.CarryOn, performance.now());
    for (const [key, setting] of old.settings) {
      this.write().copy(setting);
      this.set(key % 64, Math.floor(key / 64));
    }
  }

  /** Hands over the bytes that the next command takes. */
  load(message: Uint8Array): void {
    const start = this.exports.message(message.length);
    this.renewViews();
    this.bytes.set(message, start);
  }

  receive(channel: Channel, message: Uint8Array, now: number): void {
    this.load(message);
    this.write().number(channel);
    this.run(Command.Receive, now);
  }

  /** Growing the memory leaves every view of it empty. */
  private renewViews(): void {
    if (this.bytes.length > 0) return;
    this.bytes = new Uint8Array(this.exports.memory.buffer);
    this.reader.numbers = new Float64Array(this.exports.memory.buffer);
  }

  private readAt(address: number): Reader {
    this.renewViews();
    this.reader.at = (address >>> 0) / 8;
    return this.reader;
  }
}
