import { Command } from "./engine";
import type { RoomError } from "./game";
import { type ChatLine, type Entity, type Game, type GameTypes, type Match, type Player, phases } from "./game";
import type { Unsubscribe } from "./listeners";
import type { Conditions, Netcode, Stats, TransportChoice } from "./netcode";
import { transports, writeConditions, writeNetcode } from "./netcode";
import type { Replay } from "./replay";
import type { Status, View } from "./view";

type Name<T> = keyof T & string;
type RequestOf<Call> = Call extends { request: infer Request } ? Request : never;
type ReplyOf<Call> = Call extends { reply: infer Reply } ? Reply : never;
/** A message with no fields needs no argument. */
type Argument<T> = Record<never, never> extends T ? [value?: T] : [value: T];

/** What a renderer does for each entity of a kind. `Sprite` is whatever it keeps for one. */
export interface Tracker<E, Sprite> {
  arrive(entity: E): Sprite;
  /** Called every frame. */
  update?(sprite: Sprite, entity: E): void;
  depart?(sprite: Sprite, entity: E): void;
}

/**
 * One player's, or spectator's, place in a room. Each frame, before the page is drawn, it reports
 * arrivals, then events, then departures, and then calls `onFrame`.
 */
export class Room<T extends GameTypes = GameTypes> {
  readonly #view: View;
  #netcode: Netcode;
  #load: () => unknown = () => {};
  #loading = -1;
  #companions: readonly Room<T>[] = [];

  /** Rooms come from `join` and `addPlayer`. */
  constructor(
    view: View,
    /** Set if this is a replay, and not a running room. */
    readonly replay?: Replay,
  ) {
    this.#view = view;
    this.#netcode = {
      prediction: true,
      reconciliation: true,
      extrapolation: true,
      lagCompensation: true,
      interpolation: "adaptive",
      inputRate: this.game.inputRate,
    };
    view.lobbyChanges.add(() => this.#loadIfAsked());
    setTimeout(() => this.#loadIfAsked()); // after the page has had its chance to call onLoad
  }

  get game(): Game<T> {
    return this.#view.connection.game as Game<T>;
  }

  /** The code that others can join by. It is empty for a room that runs in this page. */
  get code(): string {
    return this.#view.connection.code;
  }

  /** A link that opens this page in this room, or at this replay. */
  get inviteLink(): string {
    return this.replay ? location.href : `${location.origin}${location.pathname}?room=${this.code}`;
  }

  get isPrivate(): boolean {
    return this.#view.connection.isPrivate;
  }

  /** Your seat, or -1 for a spectator. In a replay, it is the seat that is watched from. */
  get seat(): number {
    return this.#view.seat;
  }

  get status(): Status {
    return this.#view.status;
  }

  /** Why the status is "closed". */
  get error(): RoomError | undefined {
    return this.#view.error;
  }

  /** The tick, with its fraction, that interpolated entities are drawn at. */
  get tick(): number {
    return this.#view.tick;
  }

  /** The time until a tick by the server's clock, which agrees on every screen. Negative once past. */
  secondsUntil(tick: number): number {
    return (tick - this.#view.serverTick) / this.game.tickRate;
  }

  /** The play that is left of a match with `World.EndMatchAfter`, or else 0. It waits for the countdown. */
  get secondsLeft(): number {
    const { until, ends } = this.match;
    return ends ? Math.max(0, Math.min((ends - until) / this.game.tickRate, this.secondsUntil(ends))) : 0;
  }

  get snapshotRate(): number {
    return (this.#view.entities.single("$settings") as { snapshotRate: number }).snapshotRate;
  }

  /** The room-wide struct. */
  get state(): Readonly<T["state"]> {
    return this.#view.entities.single("$state") as Readonly<T["state"]>;
  }

  get options(): Readonly<T["options"]> {
    return this.#view.entities.single("$options") as Readonly<T["options"]>;
  }

  /** Your saved document. A spectator has none. */
  get progress(): Readonly<T["progress"]> | undefined {
    return this.#view.entities.single("$progress") as Readonly<T["progress"]> | undefined;
  }

  get level(): Readonly<T["level"]> {
    return this.#view.connection.level as Readonly<T["level"]>;
  }

  get players(): readonly Player[] {
    return this.#view.entities.kind("$player").list as Player[];
  }

  /** Returns the player in a seat, such as an entity's `owner`. */
  player(seat: number): Player | undefined {
    return this.players.find((player) => player.seat === seat);
  }

  /** What has been scored for a team, in a match also by players who have left it. */
  teamScore(team: number): number {
    let score = 0;
    for (const banked of this.#view.banked) if (banked.team === team) score += banked.points;
    for (const player of this.players) if (player.team === team) score += player.score;
    return score;
  }

  get match(): Match {
    return this.#view.match;
  }

  /** The entities of a kind, already predicted or interpolated. The list is updated in place. */
  entities<K extends Name<T["kinds"]>>(kind: K): readonly Entity<T["kinds"][K]>[] {
    return this.#view.entities.kind(kind).list as Entity<T["kinds"][K]>[];
  }

  /** The newest state that the server has sent of an entity, with no prediction or interpolation. */
  confirmed<E extends Entity>(entity: E): E | undefined {
    const held = this.#view.entities.find(entity);
    if (!held || this.error) return undefined;
    this.#view.write().number(held.slot);
    const result = this.#view.connection.engine.run(Command.Confirmed);
    return result.boolean() ? { ...entity, ...(held.kind.read(result) as object) } : undefined;
  }

  /** Says what the controls are doing, until it is called again. Missing fields are zero. */
  input(input: Partial<T["input"]>): void {
    this.#view.write().number(true).value(this.game.input, input);
    this.#view.set(Command.Input);
  }

  /** Calls back before each frame, with the seconds since the last one. */
  onFrame(callback: (seconds: number) => void): Unsubscribe {
    return this.#view.frames.add(callback);
  }

  /** Calls back for each entity of a kind that is there now, and for each that arrives. */
  onArrive<K extends Name<T["kinds"]>>(kind: K, callback: (entity: Entity<T["kinds"][K]>) => void): Unsubscribe {
    for (const entity of this.entities(kind)) callback(entity);
    return this.#view.entities.kind(kind).arrivals.add(callback as (entity: Entity) => void);
  }

  onDepart<K extends Name<T["kinds"]>>(kind: K, callback: (entity: Entity<T["kinds"][K]>) => void): Unsubscribe {
    return this.#view.entities.kind(kind).departures.add(callback as (entity: Entity) => void);
  }

  /** Keeps one sprite for each entity of a kind. Stopping makes all of them depart. */
  track<K extends Name<T["kinds"]>, Sprite>(kind: K, tracker: Tracker<Entity<T["kinds"][K]>, Sprite>): Unsubscribe {
    type Tracked = Entity<T["kinds"][K]>;
    const sprites = new Map<Tracked, Sprite>();
    const update = (sprite: Sprite, entity: Tracked) => tracker.update?.(sprite, entity);
    const depart = (entity: Tracked) => {
      if (sprites.has(entity)) tracker.depart?.(sprites.get(entity) as Sprite, entity);
      sprites.delete(entity);
    };
    const stops = [
      this.onArrive(kind, (entity) => sprites.has(entity) || sprites.set(entity, tracker.arrive(entity))),
      this.onDepart(kind, depart),
      this.onFrame(() => sprites.forEach(update)),
    ];
    return () => {
      for (const stop of stops) stop();
      for (const entity of sprites.keys()) depart(entity);
    };
  }

  /** Calls back when the connection is lost, comes back, or ends for good. */
  onStatus(callback: (status: Status) => void): Unsubscribe {
    return this.#view.statuses.add(callback);
  }

  /** Calls back when `players` or `match` may have changed. */
  onChange(callback: () => void): Unsubscribe {
    return this.#view.lobbyChanges.add(callback);
  }

  /** Handles an event. One that came in the first seconds waits for its first handler. */
  on<E extends Name<T["events"]>>(event: E, handler: (value: T["events"][E]) => void): Unsubscribe {
    return this.#view.messages.on(event, handler as (value: unknown) => void);
  }

  /** Sends an event to the rules. It throws if the value breaks its declaration. */
  send<E extends Name<T["sends"]>>(event: E, ...[value]: Argument<T["sends"][E]>): void {
    this.#view.messages.send(event, value);
  }

  /** Calls the rules. It rejects with their error, or after 10 seconds without a reply. */
  call<C extends Name<T["calls"]>>(
    name: C,
    ...[request]: Argument<RequestOf<T["calls"][C]>>
  ): Promise<ReplyOf<T["calls"][C]>> {
    return this.#view.messages.call(name, request) as Promise<ReplyOf<T["calls"][C]>>;
  }

  /** Answers a call from the rules. What the handler throws goes to them as an error. */
  answer<C extends Name<T["clientCalls"]>>(
    name: C,
    handler: (
      request: RequestOf<T["clientCalls"][C]>,
    ) => ReplyOf<T["clientCalls"][C]> | Promise<ReplyOf<T["clientCalls"][C]>>,
  ): void {
    this.#view.messages.answer(name, handler as (request: unknown) => unknown);
  }

  /** Starts the match. Only the host can. */
  async start(): Promise<void> {
    await this.#view.messages.call("$start", {});
  }

  /** Removes a player from the room. Only the host can. */
  async kick(player: Player): Promise<void> {
    await this.#view.messages.call("$kick", player.id);
  }

  /** Votes for another match, which starts when everyone has. */
  async rematch(): Promise<void> {
    await this.#view.messages.call("$ready", phases.indexOf("results"));
  }

  /** Sets what must finish before each match. The room waits for it, up to the game's time-out. */
  onLoad(load: () => unknown): void {
    this.#load = load;
  }

  async #loadIfAsked(): Promise<void> {
    if (this.match.phase !== "loading" || this.#loading === this.match.until || this.seat < 0) return;
    this.#loading = this.match.until;
    await this.#load();
    await this.#view.messages.call("$ready", phases.indexOf("loading")).catch(() => {}); // the time-out covers it
  }

  get hasChat(): boolean {
    return this.#view.messages.has("$say");
  }

  /** Says something to the room. It rejects, with a reason for the player, if that is refused. */
  async say(text: string): Promise<void> {
    await this.#view.messages.call("$say", text);
  }

  onChat(handler: (line: ChatLine) => void): Unsubscribe {
    return this.#view.messages.on("$chat", handler as (value: unknown) => void);
  }

  /** Seats another player at this screen, on the same connection, with a view of their own. */
  async addPlayer({ name = "", spectate = false } = {}): Promise<Room<T>> {
    this.#view.post(Command.AddView, (writer) => writer.text(name).number(spectate));
    const view = this.#view.connection.addView();
    await view.joined;
    const added = new Room<T>(view);
    this.#companions = [...this.#companions, added];
    added.onStatus(() => {
      this.#companions = this.#companions.filter((other) => !other.error);
    });
    return added;
  }

  /** The players that `addPlayer` has seated and who are still in the room. */
  get companions(): readonly Room<T>[] {
    return this.#companions;
  }

  /** Gives up the seat at once. Closing the page, by contrast, leaves it held for a while. */
  leave(): void {
    this.#view.post(Command.Leave);
  }

  stats(): Stats {
    return this.#view.stats();
  }

  get netcode(): Readonly<Netcode> {
    return this.#netcode;
  }

  configure(changes: Partial<Netcode>): void {
    this.#netcode = { ...this.#netcode, ...changes };
    writeNetcode(this.#view.write(), this.#netcode);
    this.#view.set(Command.Configure);
  }

  /** Puts a bad network under this connection, in place of any before. */
  simulate(conditions: Conditions): void {
    const { engine } = this.#view.connection;
    writeConditions(engine.write(), conditions);
    engine.set(Command.Simulate);
  }

  useTransport(choice: TransportChoice): void {
    const { engine, local } = this.#view.connection;
    if (local) return;
    engine.write().number(Math.max(0, transports.indexOf(choice)));
    engine.set(Command.SetTransport);
  }
}
