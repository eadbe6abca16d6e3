import { Api } from "./account-api";
import { Listeners, type Unsubscribe } from "./listeners";

export interface Account {
  /** "none" until the first game. "external" is a user of the site's own system. */
  readonly kind: "none" | "guest" | "registered" | "external";
  readonly name: string;
  /** Whether one can register and sign in on this server. */
  readonly passwords: boolean;
}

/** Who plays at this browser. Each call rejects with an AccountError. A change holds from the next join. */
export class Accounts {
  private readonly changes = new Listeners<Account>();

  constructor(private readonly api: Api) {}

  current(): Promise<Account> {
    return this.api.get("account");
  }

  /** A guest keeps their scores and progress. */
  register(name: string, password: string): Promise<Account> {
    return this.change("register", { name, password });
  }

  /** A guest's scores are left behind. */
  signIn(name: string, password: string): Promise<Account> {
    return this.change("sign-in", { name, password });
  }

  signOut(): Promise<Account> {
    return this.change("sign-out", {});
  }

  /** Signs out every other device. */
  changePassword(password: string, newPassword: string): Promise<Account> {
    return this.change("password", { password, newPassword });
  }

  /** Removes the account with its scores, history and progress. A guest needs no password. */
  delete(password = ""): Promise<Account> {
    return this.change("delete", { password });
  }

  /** Sends a bearer token of the site's own user system with each request, until it is set to "". */
  useToken(token: string): void {
    this.api.ownToken = token;
  }

  /** Calls back after each change that this page makes. */
  onChange(callback: (account: Account) => void): Unsubscribe {
    return this.changes.add(callback);
  }

  private async change(action: string, form: object): Promise<Account> {
    const account = await this.api.post<Account>(`account/${action}`, form);
    if (account.kind === "none") this.api.keepToken("");
    this.changes.call(account);
    return account;
  }
}

const known = new Map<Api, Accounts>();

/** Returns the accounts of the page's server, or of the one at another origin. */
export function accounts(server?: string): Accounts {
  const api = Api.of(server);
  const found = known.get(api) ?? new Accounts(api);
  known.set(api, found);
  return found;
}
