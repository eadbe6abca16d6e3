import { HandState, isFields } from "./hand-state";

export type ServiceStatus = "off" | "connecting" | "unreachable" | "connected" | "unplugged";

const retryDelay = 2000;
/** Frames come dozens of times a second, so a service that is this quiet has lost the hand. */
const longestSilence = 500;

/** The link to a Leap Motion service. It does nothing until `connect`, and then retries until `disconnect`. */
export class HandService {
  readonly hand = new HandState();
  status: ServiceStatus = "off";
  onChange = () => {};
  #socket?: WebSocket;
  #focused = true;
  #retry?: ReturnType<typeof setTimeout>;
  #silence?: ReturnType<typeof setTimeout>;

  constructor() {
    for (const type of ["focus", "blur"]) {
      addEventListener(type, () => {
        this.#focused = type === "focus";
        this.#send({ focused: this.#focused });
        this.#show(this.status);
      });
    }
  }

  /** It throws if the browser refuses the address. */
  connect(address: string): void {
    this.disconnect();
    this.#open(address);
    this.#show("connecting");
  }

  disconnect(): void {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#show("off");
  }

  #open(address: string): void {
    this.#socket = new WebSocket(address);
    this.#socket.onopen = () => {
      this.#focused = document.hasFocus();
      this.#send({ background: false });
      this.#send({ focused: this.#focused });
      this.#show("connected");
    };
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => {
      this.#show("unreachable");
      this.#retry = setTimeout(() => this.#open(address), retryDelay);
    };
  }

  #send(message: object): void {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #receive(data: unknown): void {
    const message = parse(data);
    if (!isFields(message)) return;
    if ("event" in message) {
      const state = isFields(message.event) && isFields(message.event.state) ? message.event.state : {};
      const working = state.streaming ?? state.attached;
      if (working === false) this.#show("unplugged");
      if (working === true && this.status === "unplugged") this.#show("connected");
    } else if (Array.isArray(message.hands) && this.#focused) {
      this.#show("connected", message.hands);
      this.#silence = setTimeout(() => this.#show(this.status), longestSilence);
    }
  }

  #show(status: ServiceStatus, hands: readonly unknown[] = []): void {
    clearTimeout(this.#silence);
    this.status = status;
    this.hand.see(hands);
    this.onChange();
  }
}

function parse(data: unknown): unknown {
  try {
    return typeof data === "string" ? JSON.parse(data) : undefined;
  } catch {
    return undefined;
  }
}
