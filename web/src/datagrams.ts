import type { Reader } from "./values";

const hashLength = 32;

/** A WebTransport session that is used for its datagrams alone. */
export class Datagrams {
  private transport?: WebTransport;
  private writer?: WritableStreamDefaultWriter<Uint8Array>;
  private closed = false;

  constructor(server: URL, offer: Reader, receive: (message: Uint8Array) => void, fail: (why: string) => void) {
    const token = offer.text();
    const localhost = offer.text();
    const port = offer.number();
    const hashes = offer.bytes();
    // UDP does not fall back from one address family to the other, as TCP does.
    const host = (server.hostname === "localhost" && localhost) || server.hostname;
    this.run(`https://${host}:${port}/tickwire/datagrams?token=${token}`, hashes, receive).then(
      () => this.closed || fail("the WebTransport session ended"),
      (error: Error) => this.closed || fail(error.message),
    );
  }

  private async run(url: string, hashes: Uint8Array<ArrayBuffer>, receive: (message: Uint8Array) => void) {
    if (typeof WebTransport === "undefined") {
      throw new Error(isSecureContext ? "this browser has no WebTransport" : "WebTransport needs an https page");
    }
    if (navigator.vendor.startsWith("Apple")) throw new Error("WebKit's WebTransport stalls in long sessions");
    const serverCertificateHashes = Array.from({ length: hashes.length / hashLength }, (_, i) => ({
      algorithm: "sha-256",
      value: hashes.slice(i * hashLength, (i + 1) * hashLength),
    }));
    this.transport = new WebTransport(url, { serverCertificateHashes });
    this.transport.closed.catch(() => {}); // reported through `ready` or the reader
    await this.transport.ready;
    this.writer = this.transport.datagrams.writable.getWriter();
    const reader = this.transport.datagrams.readable.getReader();
    for (let next = await reader.read(); !next.done && !this.closed; next = await reader.read()) {
      receive(next.value);
    }
  }

  send(message: Uint8Array): void {
    this.writer?.write(message.slice()).catch(() => {}); // a datagram may be lost
  }

  close(): void {
    this.closed = true;
    this.transport?.close();
  }
}
