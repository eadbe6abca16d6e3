import type { Reader, Writer } from "./values";

export const transports = ["auto", "websocket", "webtransport"] as const;
/** "auto" stays on WebSocket until that stalls. */
export type TransportChoice = (typeof transports)[number];

const interpolations = ["adaptive", "fixed", "off"] as const;

/** Switches for the techniques that hide the network. By default all are on. */
export interface Netcode {
  prediction: boolean;
  reconciliation: boolean;
  extrapolation: boolean;
  lagCompensation: boolean;
  interpolation: (typeof interpolations)[number];
  /** How many times a second inputs are sent. One is still made for every tick. */
  inputRate: number;
}

export function writeNetcode(writer: Writer, netcode: Netcode): void {
  writer.number(netcode.prediction).number(netcode.reconciliation);
  writer.number(netcode.extrapolation).number(netcode.lagCompensation);
  writer.number(Math.max(0, interpolations.indexOf(netcode.interpolation))).number(netcode.inputRate || 1);
}

/** A bad network, added in this page only. */
export interface Conditions {
  /** Milliseconds added to the round trip. */
  lag?: number;
  /** How many milliseconds a round trip may differ either way. */
  jitter?: number;
  /** The percentage lost each way. On WebSocket, a loss is a stall. */
  loss?: number;
  /** The mean number of messages lost in a row. */
  burst?: number;
  /** The percentages of datagrams that arrive twice, and late. */
  duplicate?: number;
  reorder?: number;
  /** Bytes a second each way. */
  bandwidth?: number;
}

export function writeConditions(writer: Writer, conditions: Conditions): void {
  const upTo = (value: number | undefined, most: number) => Math.min(Math.max(value || 0, 0), most);
  const { lag, jitter, loss, burst, duplicate, reorder, bandwidth } = conditions;
  writer.number(upTo(lag, 10_000)).number(upTo(jitter, 10_000));
  writer.number(upTo(loss, 100) / 100).number(upTo(burst, 1000));
  writer.number(upTo(duplicate, 100) / 100).number(upTo(reorder, 100) / 100);
  writer.number(upTo(bandwidth, 1e9));
}

export interface Stats {
  connected: boolean;
  transport: "websocket" | "webtransport" | "local";
  /** Why WebTransport is not in use although it was wanted, or "". */
  fallback: string;
  /** The room's code. */
  room: string;
  /** The server's latest measurement, made twice a second. */
  rttMs: number;
  jitterMs: number;
  /** The recent share of snapshots that were lost or stalled, from 0 to 1. */
  loss: number;
  /** How far behind a usual snapshot's arrival others are drawn. */
  interpolationDelayMs: number;
  /** How far your own entities are ahead of the server. */
  inputLeadMs: number;
  clockOffsetMs: number;
  /** The time on the server's clock since you connected. */
  serverTimeMs: number;
  /** Those of kinds that are `PredictedByOwner`. This and the rest are totals since joining. */
  corrections: number;
  snapshots: number;
  frames: number;
  starvedFrames: number;
  bytesDown: number;
  bytesUp: number;
}

export function readStats(result: Reader, room: string, local: boolean): Stats {
  const connected = result.boolean();
  const remote = result.boolean() ? "webtransport" : "websocket";
  return {
    connected,
    transport: local ? "local" : remote,
    room,
    fallback: result.text(),
    rttMs: result.number(),
    jitterMs: result.number(),
    loss: result.number(),
    interpolationDelayMs: result.number(),
    inputLeadMs: result.number(),
    clockOffsetMs: result.number(),
    serverTimeMs: result.number(),
    corrections: result.number(),
    snapshots: result.number(),
    frames: result.number(),
    starvedFrames: result.number(),
    bytesDown: result.number(),
    bytesUp: result.number(),
  };
}
