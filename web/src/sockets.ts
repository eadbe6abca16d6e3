import { Datagrams } from "./datagrams";
import { Channel, type Link } from "./engine";
import type { Reader } from "./values";

export interface Receiver {
  receive(channel: Channel, message: Uint8Array): void;
  lose(): void;
  rebuild(move: Reader): void;
  loseDatagrams(why: string): void;
}

/** The browser's side of a connection: a WebSocket, and perhaps datagrams beside it. */
export class Sockets implements Link {
  receiver!: Receiver;
  private socket?: WebSocket;
  private waiting: Uint8Array<ArrayBuffer>[] = [];
  private datagrams?: Datagrams;
  private url: URL;

  constructor(readonly home: URL) {
    this.url = home;
  }

  rebuild(move: Reader): void {
    this.receiver.rebuild(move);
  }

  dial(server: string): void {
    // Another server does not know this page's origin, and lets it in by its ticket or token.
    this.url = server ? new URL(`${this.home.pathname}?referred`, server) : this.home;
    const socket = new WebSocket(this.url.href.replace(/^http/, "ws"));
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      for (const message of this.waiting.splice(0)) socket.send(message);
    };
    socket.onmessage = (event) => this.receiver.receive(Channel.Ordered, new Uint8Array(event.data));
    socket.onclose = () => this.receiver.lose();
    this.socket = socket;
  }

  send(channel: Channel, message: Uint8Array<ArrayBuffer>): void {
    if (channel === Channel.Datagram) this.datagrams?.send(message);
    else if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(message);
    else this.waiting.push(message.slice());
  }

  hangUp(): void {
    this.closeDatagrams();
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.waiting = [];
  }

  openDatagrams(offer: Reader): void {
    this.datagrams = new Datagrams(
      this.url,
      offer,
      (message) => this.receiver.receive(Channel.Datagram, message),
      (why) => this.receiver.loseDatagrams(why),
    );
  }

  closeDatagrams(): void {
    this.datagrams?.close();
    this.datagrams = undefined;
  }
}
