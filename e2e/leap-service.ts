import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import type { Page } from "@playwright/test";

const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** A hand with its right side down by `roll` degrees, and its fingers down by `tilt`. */
export function hand({ roll = 0, tilt = 0, pinchStrength = 0, grabStrength = 0 }) {
  const [r, t] = [radians(roll), radians(tilt)];
  return {
    id: 7,
    palmPosition: [0, 200, 0],
    palmNormal: [-Math.sin(r), -Math.cos(r) * Math.cos(t), Math.cos(r) * Math.sin(t)],
    direction: [0, -Math.sin(t), -Math.cos(t)],
    pinchStrength,
    grabStrength,
  };
}

/** A stand-in for the Leap Motion service, on a free port, with just enough of WebSocket. */
export class LeapService {
  /** What it streams to every page. With undefined it falls silent. */
  hands: unknown[] | undefined = [];
  readonly received: unknown[] = [];
  connections = 0;
  readonly #sockets = new Set<Duplex>();
  readonly #server = createServer();
  readonly #timer = setInterval(() => this.hands && this.send(JSON.stringify({ hands: this.hands })), 20);

  /** It also presets the page's address, so that no mistake can send the page to the default one. */
  static async start(page: Page): Promise<LeapService> {
    const service = new LeapService();
    service.#server.on("upgrade", ({ headers }, socket) => service.#accept(headers["sec-websocket-key"], socket));
    await once(service.#server.listen(0, "127.0.0.1"), "listening");
    await page.addInitScript((preset) => {
      localStorage["tickwire:leap-address"] ??= preset;
    }, `${service.address}?preset`);
    return service;
  }

  get address(): string {
    return `ws://127.0.0.1:${(this.#server.address() as AddressInfo).port}/v6.json`;
  }

  /** Connects a page, as its player would. */
  async connect(page: Page): Promise<void> {
    await page.getByRole("button", { name: "Hand control" }).click();
    await page.getByLabel("Address of the Leap Motion service").fill(this.address);
    await page.getByRole("button", { name: "Connect" }).click();
  }

  send(text: string): void {
    const body = Buffer.from(text);
    const length = body.length < 126 ? [body.length] : [126, body.length >> 8, body.length & 255];
    for (const socket of this.#sockets) socket.write(Buffer.concat([Buffer.from([0x81, ...length]), body]));
  }

  hangUp(): void {
    for (const socket of this.#sockets) socket.destroy();
  }

  stop(): void {
    clearInterval(this.#timer);
    this.hangUp();
    this.#server.close();
  }

  #accept(key: string | undefined, socket: Duplex): void {
    const proof = createHash("sha1").update(`${key}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`).digest("base64");
    socket.write("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n");
    socket.write(`Sec-WebSocket-Accept: ${proof}\r\n\r\n`);
    this.connections++;
    this.#sockets.add(socket);
    socket.on("close", () => this.#sockets.delete(socket)).on("error", () => socket.destroy());
    this.send(JSON.stringify({ version: 6, serviceVersion: "2.3.1" }));

    // A page's messages are all short: two bytes of header, four of mask, and the text.
    let unread = Buffer.alloc(0);
    socket.on("data", (data: Buffer) => {
      unread = Buffer.concat([unread, data]);
      while (unread.length >= 6 + (unread[1]! & 127)) {
        const frame = unread.subarray(0, 6 + (unread[1]! & 127));
        unread = unread.subarray(frame.length);
        if (frame[0] !== 0x81) return void socket.destroy();
        const text = Buffer.from(frame.subarray(6).map((byte, i) => byte ^ frame[2 + (i % 4)]!)).toString();
        this.received.push(JSON.parse(text));
      }
    });
  }
}
