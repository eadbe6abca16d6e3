import type { Entity, Game } from "./game";
import { Listeners } from "./listeners";
import type { Read, Reader } from "./values";

class Kind {
  readonly list: Entity[] = [];
  readonly arrivals = new Listeners<Entity>();
  readonly departures = new Listeners<Entity>();
  /** The list has entities that have departed. */
  untidy = false;

  constructor(
    readonly read: Read,
    readonly single: boolean,
    readonly inLobby: boolean,
  ) {}
}

interface Held {
  readonly kind: Kind;
  readonly entity: Entity;
  readonly slot: number;
  id: number;
  owner: number;
  seat: number;
  gone: boolean;
}

/** One view's entities as plain objects, kept up to date from what each frame says has changed. */
export class Entities {
  /** Whether the frame brought news of the players or the match. */
  lobbyChanged = false;
  private readonly kinds: Kind[];
  private readonly byName = new Map<string, Kind>();
  private readonly slots: (Held | undefined)[] = [];
  private readonly held = new WeakMap<object, Held>();
  private readonly replaced: Held[] = [];
  private readonly arrived: Held[] = [];
  private readonly departed: Held[] = [];
  /** What the last engine showed, by id, until the next one's first frame. */
  private carried?: Map<number, Held>;

  constructor(game: Game) {
    this.kinds = game.kinds.map(({ name, reader, single }) => {
      const kind = new Kind(game.readers[reader] as Read, single, name === "$player" || name === "$match");
      this.byName.set(name, kind);
      return kind;
    });
  }

  kind(name: string): Kind {
    const kind = this.byName.get(name);
    if (!kind) throw new Error(`the game has no kind "${name}"`);
    return kind;
  }

  /** Returns the one entity of a built-in kind, if the game has it. */
  single(name: string): unknown {
    return this.byName.get(name)?.list[0];
  }

  find(entity: object): Held | undefined {
    const held = this.held.get(entity);
    return held && this.slots[held.slot] === held ? held : undefined;
  }

  /** Keeps each object for the entity with its id in the next engine, so that sprites stay. */
  carryOver(): void {
    this.carried ??= new Map();
    for (const held of this.slots.splice(0)) if (held) this.carried.set(held.id, held);
  }

  readChanges(frame: Reader, seat: number): void {
    this.readSlots(frame, this.replaced);
    for (let left = frame.number(); left > 0; left--) {
      const slot = frame.number();
      const kind = this.kinds[frame.number()] as Kind;
      const id = frame.number();
      const owner = frame.number();
      let held = this.slots[slot];
      if (held) kind.read(frame, held.entity);
      else held = this.add(slot, kind, id, frame);
      if (id !== held.id || owner !== held.owner || seat !== held.seat) {
        Object.assign(held, { id, owner, seat });
        if (!kind.single) Object.assign(held.entity, { id, owner, mine: owner === seat && seat >= 0 });
      }
      this.lobbyChanged ||= kind.inLobby;
    }
  }

  readDepartures(frame: Reader): void {
    this.readSlots(frame, this.departed);
    if (!this.carried) return;
    for (const held of this.carried.values()) this.departed.push(held);
    this.carried = undefined;
  }

  private add(slot: number, kind: Kind, id: number, frame: Reader): Held {
    const known = this.carried?.get(id);
    const kept = known?.kind === kind && this.carried?.delete(id);
    const entity = kind.read(frame, kept ? known.entity : undefined) as Entity;
    const held = { kind, slot, entity, id: -1, owner: -1, seat: -1, gone: false };
    this.slots[slot] = held;
    this.held.set(held.entity, held);
    if (!kept) this.arrived.push(held);
    return held;
  }

  private readSlots(frame: Reader, into: Held[]): void {
    for (let left = frame.number(); left > 0; left--) {
      const slot = frame.number();
      into.push(this.slots[slot] as Held);
      this.slots[slot] = undefined;
    }
  }

  announceArrivals(): void {
    this.remove(this.replaced);
    if (this.arrived.length === 0) return;
    for (const { kind, entity } of this.arrived) kind.list.push(entity);
    for (const { kind, entity } of this.arrived.splice(0)) kind.arrivals.call(entity);
  }

  announceDepartures(): void {
    this.remove(this.departed);
  }

  private remove(gone: Held[]): void {
    if (gone.length === 0) return;
    for (const held of gone) held.gone = held.kind.untidy = true;
    for (const kind of this.kinds) {
      if (!kind.untidy) continue;
      let kept = 0;
      for (const entity of kind.list) if (!this.held.get(entity)?.gone) kind.list[kept++] = entity;
      kind.list.length = kept;
      kind.untidy = false;
      this.lobbyChanged ||= kind.inLobby;
    }
    for (const { kind, entity } of gone.splice(0)) kind.departures.call(entity);
  }
}
