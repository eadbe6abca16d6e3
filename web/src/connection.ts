import { type Channel, Command, type Engine } from "./engine";
import { eachFrame } from "./frames";
import { type Game, RoomError } from "./game";
import { followMove, type Move } from "./move";
import type { Receiver, Sockets } from "./sockets";
import type { Reader } from "./values";
import { View } from "./view";

/** The order is that of State in internal/replica. */
enum State {
  Connecting,
  Connected,
  Reconnecting,
  Closed,
}

// A slow or hidden page gets few frames or none. Past these gaps, in milliseconds, it is kept
// going by its messages and by a timer.
const longestWithoutAdvance = 40;
const longestWithoutDraw = 250;

/** One session with a server: it drives the engine, for all the players at this screen. */
export class Connection implements Receiver {
  code = "";
  isPrivate = false;
  token: number[] = [];
  level: unknown;
  closed = false;
  /** Set if this page's own fault closed it, so that the server still holds the seat. */
  crashed = false;
  /** An engine that was started ahead of a move, with the name of its build. */
  spare?: { build: string; engine: Promise<Engine> };
  private readonly views: View[] = [];
  private advancedAt = 0;
  private drawnAt = 0;
  private framedAt = 0;
  private described = false;
  private wakeAt = Number.POSITIVE_INFINITY;
  private readonly stopFrames = eachFrame((now) => this.frame(now));
  private readonly timer = setInterval(() => this.keepGoing(), longestWithoutDraw);
  private readonly letGo = () => {
    for (const view of document.hidden ? this.views : []) {
      view.write().number(false);
      view.set(Command.Input);
    }
  };

  constructor(
    readonly game: Game,
    public engine: Engine,
    readonly sockets: Sockets,
    readonly local: boolean,
  ) {
    sockets.receiver = this;
    document.addEventListener("visibilitychange", this.letGo);
  }

  /** Returns the view that the engine has just been asked for. */
  addView(): View {
    const view = new View(this, this.views.length);
    this.views.push(view);
    this.flush();
    return view;
  }

  receive(channel: Channel, message: Uint8Array): void {
    this.guard(() => this.engine.receive(channel, message, performance.now()));
    this.keepGoing();
  }

  lose(): void {
    this.guard(() => this.engine.run(Command.Lose));
    this.keepGoing();
  }

  loseDatagrams(why: string): void {
    this.engine.write().text(why);
    this.guard(() => this.engine.run(Command.LoseDatagrams));
  }

  rebuild(move: Reader): void {
    const next: Move = { server: move.text(), build: move.text(), schema: move.text(), now: move.boolean() };
    Promise.resolve()
      .then(() => followMove(this, next))
      .catch((error) => this.crash(error));
  }

  /** Goes on in another build of the rules. */
  swap(engine: Engine, build: string): void {
    this.step(performance.now(), true); // for the events that the old one still holds
    if (this.closed) return;
    engine.inherit(this.engine, build);
    this.engine = engine;
    for (const view of this.views) view.entities.carryOver();
    this.flush();
  }

  flush(): void {
    if (this.closed) return;
    const now = performance.now();
    const result = this.engine.run(Command.Flush, now);
    const waiting = result.boolean();
    const wakeAt = result.number();
    if (waiting && wakeAt < this.wakeAt) {
      this.wakeAt = wakeAt;
      setTimeout(() => this.wake(), Math.ceil(wakeAt - now));
    }
  }

  private wake(): void {
    this.wakeAt = Number.POSITIVE_INFINITY;
    this.flush();
  }

  private frame(now: number): void {
    this.step(now, true);
    const seconds = this.framedAt ? (now - this.framedAt) / 1000 : 0;
    this.framedAt = now;
    for (let i = 0; i < this.views.length; i++) {
      const view = this.views[i] as View;
      if (!view.error) view.frames.call(seconds);
    }
  }

  private keepGoing(): void {
    const now = performance.now();
    if (now - this.advancedAt > longestWithoutAdvance) this.step(now, now - this.drawnAt > longestWithoutDraw);
  }

  private step(now: number, draw: boolean): void {
    if (this.closed) return;
    try {
      this.advancedAt = now;
      this.engine.run(Command.Advance, now);
      this.flush();
      if (draw) this.draw(now);
    } catch (error) {
      this.crash(error);
    }
  }

  private draw(now: number): void {
    this.drawnAt = now;
    const frame = this.engine.run(Command.Draw);
    const state: State = frame.number();
    let drawn = false;
    for (let handle = frame.number(); handle > 0; handle = frame.number()) {
      this.views[handle - 1]?.read(frame);
      drawn = true;
    }
    if (drawn && !this.described) this.describe();
    if (state === State.Closed) this.stop();
    for (let i = 0; i < this.views.length; i++) this.views[i]?.announce(now, state === State.Reconnecting);
  }

  private describe(): void {
    const result = this.engine.run(Command.Describe);
    this.described = true;
    this.code = result.text();
    this.isPrivate = result.boolean();
    this.token = [...result.bytes()];
    this.level = this.game.readers[this.game.levelReader ?? -1]?.(result);
  }

  private guard(action: () => void): void {
    try {
      if (!this.closed) action();
    } catch (error) {
      this.crash(error);
    }
  }

  private crash(error: unknown): void {
    if (!(error instanceof RoomError)) reportError(error);
    const why = error instanceof RoomError ? error : new RoomError("page-crashed", "the game stopped unexpectedly");
    this.crashed = why.reason === "page-crashed";
    this.stop();
    for (const view of this.views) {
      view.crash(why);
      view.announce(performance.now(), false);
    }
  }

  private stop(): void {
    this.closed = true;
    this.sockets.hangUp();
    this.stopFrames();
    clearInterval(this.timer);
    document.removeEventListener("visibilitychange", this.letGo);
  }
}
