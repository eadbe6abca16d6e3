import { memory } from "./memory";

/** Why the server refused. `reason` is for programs, and `message` for players. */
export class AccountError extends Error {
  constructor(
    readonly reason: string,
    message: string,
  ) {
    super(message);
    this.name = "AccountError";
  }
}

type Query = Record<string, string | number | undefined>;

const apis = new Map<string, Api>();

/** One server's JSON API. Its own pages have a cookie; a page on another origin keeps a bearer token. */
export class Api {
  /** The token of a program's own user system, which takes the place of the session's. */
  ownToken = "";
  private readonly stored;
  private unstored = ""; // for a player who has turned storage off

  private constructor(private readonly origin: string) {
    this.stored = memory("localStorage", `token:${origin}`);
  }

  static of(server: string | undefined): Api {
    const { origin } = new URL(server ?? "/", location.href);
    const api = apis.get(origin) ?? new Api(origin);
    apis.set(origin, api);
    return api;
  }

  get token(): string {
    return this.ownToken || this.unstored || this.stored.get();
  }

  keepToken(token: string): void {
    this.stored.set(token);
    this.unstored = this.stored.get() === token ? "" : token;
  }

  get<T>(path: string, query: Query = {}): Promise<T> {
    const given = Object.entries(query).filter(([, value]) => value !== undefined);
    return this.send(`${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`);
  }

  async post<T>(path: string, body?: object): Promise<T> {
    const { token, ...answer } = await this.send<{ token?: string }>(path, "POST", body);
    if (token && this.origin !== location.origin) this.keepToken(token);
    return answer as T;
  }

  private async send<T>(path: string, method = "GET", body?: object): Promise<T> {
    const headers = new Headers(body && { "Content-Type": "application/json" });
    if (this.token) headers.set("Authorization", `Bearer ${this.token}`);
    const request = { method, headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.origin}/tickwire/${path}`, request).catch(() => {
      throw new AccountError("unavailable", "the server cannot be reached");
    });
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer;
    const message = answer?.message ?? `the server answered with status ${response.status}`;
    throw new AccountError(answer?.reason ?? "unavailable", message);
  }
}
