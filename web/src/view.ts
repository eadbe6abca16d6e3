import type { Connection } from "./connection";
import { Command } from "./engine";
import { Entities } from "./entities";
import { type Match, outcomes, phases, RoomError, type Standing } from "./game";
import { Listeners } from "./listeners";
import { Messages } from "./messages";
import { readStats, type Stats } from "./netcode";
import { Reader, type Writer } from "./values";

export type Status = "connected" | "reconnecting" | "closed";

type RawMatch = Omit<Match, "phase" | "standings"> & {
  phase: number;
  banked: { team: number; points: number }[];
  standings: (Omit<Standing, "outcome"> & { outcome: number })[];
};

/**
 * What one player at this screen knows. A frame is first read whole and then announced, because a
 * callback may run a command, which overwrites the frame.
 */
export class View {
  readonly entities: Entities;
  readonly messages: Messages;
  readonly frames = new Listeners<number>();
  readonly statuses = new Listeners<Status>();
  readonly lobbyChanges = new Listeners();
  /** Settles when there is a first frame to draw, or the join has failed. */
  readonly joined: Promise<void>;
  seat = -1;
  tick = 0;
  serverTick = 0;
  status: Status = "connected";
  error?: RoomError;
  match!: Match;
  banked: RawMatch["banked"] = [];
  private fresh = false;
  private settle!: (error?: RoomError) => void;
  private lastStats?: Stats;

  constructor(
    readonly connection: Connection,
    private readonly handle: number,
  ) {
    this.entities = new Entities(connection.game);
    this.messages = new Messages(connection.game, (command, write) => this.post(command, write));
    this.joined = new Promise((resolve, reject) => {
      this.settle = (error) => (error ? reject(error) : resolve());
    });
  }

  /** Starts the arguments of a command for this view. */
  write(): Writer {
    return this.connection.engine.write().number(this.handle);
  }

  /** Runs a command whose effect lasts, with the arguments that `write` began. */
  set(command: Command): void {
    this.connection.engine.set(command, this.handle);
  }

  post(command: Command, write?: (writer: Writer) => void): Reader {
    const writer = this.write();
    write?.(writer);
    queueMicrotask(() => this.connection.flush());
    return this.connection.engine.run(command);
  }

  stats(): Stats {
    const { engine, code, local } = this.connection;
    if (!this.error) {
      this.write();
      this.lastStats = readStats(engine.run(Command.Stats), code, local);
    }
    const stats =
      this.lastStats ?? readStats(Object.assign(new Reader(), { numbers: new Float64Array(32) }), code, local);
    return this.error ? { ...stats, connected: false } : stats;
  }

  read(frame: Reader): void {
    this.fresh = true;
    this.seat = frame.number();
    this.tick = frame.number();
    this.serverTick = frame.number();
    this.entities.readChanges(frame, this.seat);
    this.messages.read(frame);
    this.entities.readDepartures(frame);
    if (frame.boolean()) this.error = new RoomError(frame.text(), frame.text());
  }

  crash(error: RoomError): void {
    this.fresh = true;
    this.error ??= error;
  }

  announce(now: number, reconnecting: boolean): void {
    if (!this.fresh) return;
    this.fresh = false;
    this.entities.announceArrivals();
    if (this.entities.lobbyChanged) this.readMatch();
    this.messages.announce(now);
    this.entities.announceDepartures();
    if (this.entities.lobbyChanged) this.lobbyChanges.call();
    this.entities.lobbyChanged = false;
    this.settle(this.error);
    if (this.error) this.messages.abandon(this.error);
    const live = reconnecting ? "reconnecting" : "connected";
    const status = this.error ? "closed" : live;
    if (status !== this.status) {
      this.status = status;
      this.statuses.call(status);
    }
  }

  private readMatch(): void {
    const raw = this.entities.single("$match") as RawMatch | undefined;
    if (!raw) return;
    this.banked = raw.banked;
    this.match = {
      ...raw,
      phase: phases[raw.phase] ?? "playing",
      standings: raw.standings.map((line) => ({ ...line, outcome: outcomes[line.outcome] ?? "defeat" })),
    };
  }
}
