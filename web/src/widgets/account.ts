import { type Account, accounts } from "../account";
import { type CardOptions, card, keepFresh, newestOnly } from "./card";
import { button, element, form, problemLine, sentence, setText } from "./dom";
import { adoptStyles } from "./theme";

const styles = `
.tickwire-account-form { display: grid; gap: 10px; grid-template-columns: minmax(0, 1fr); }
.tickwire-account-form label { display: grid; gap: 4px; grid-template-columns: minmax(0, 1fr); }
.tickwire-account [data-task="delete"] .tickwire-primary { background: var(--_danger); }
.tickwire-account bdi { font-weight: 700; overflow-wrap: anywhere; }
`;

const fields = {
  name: { label: "Name", type: "text", autocomplete: "username", autocapitalize: "off", dir: "auto" },
  chosen: { label: "Password", type: "password", autocomplete: "new-password", minLength: 8 },
  password: { label: "Password", type: "password", autocomplete: "current-password" },
  current: { label: "Current password", type: "password", autocomplete: "current-password" },
  replacement: { label: "New password", type: "password", autocomplete: "new-password", minLength: 8 },
} as const;

interface Task {
  readonly id: string;
  readonly title: string;
  readonly about: string;
  readonly asks: readonly (keyof typeof fields)[];
  readonly done?: string;
  run(first: string, second: string): Promise<Account>;
}

/** What the player can do now, each with a form of its own. */
function tasksFor({ kind, passwords }: Account, server: string | undefined): Task[] {
  const api = accounts(server);
  const register: Task = {
    id: "register",
    title: "Register",
    about: "Use 8 or more characters, and keep the password safe: it cannot be reset.",
    asks: ["name", "chosen"],
    run: (name, password) => api.register(name, password),
  };
  const signIn: Task = {
    id: "sign-in",
    title: "Sign in",
    about: kind === "guest" ? "What you scored as this guest is left behind." : "",
    asks: ["name", "password"],
    run: (name, password) => api.signIn(name, password),
  };
  const changePassword: Task = {
    id: "password",
    title: "Change password",
    about: "This signs out your other devices.",
    asks: ["current", "replacement"],
    done: "Your password has changed.",
    run: (password, replacement) => api.changePassword(password, replacement),
  };
  const remove: Task = {
    id: "delete",
    title: kind === "guest" ? "Delete scores" : "Delete account",
    about: "This removes your scores, history and progress for good.",
    asks: kind === "guest" ? [] : ["password"],
    done: "Everything of yours has been deleted.",
    run: (password) => api.delete(password),
  };
  const entrances = passwords ? [register, signIn] : [];
  return { none: entrances, guest: [...entrances, remove], registered: [changePassword, remove], external: [] }[kind];
}

function greeting({ kind, name, passwords }: Account): (Node | string)[] {
  const named = element("bdi", "", {}, name);
  if (kind === "none") return [`You can play at once, as a guest.${passwords ? " Register to choose a name." : ""}`];
  if (kind !== "guest") return ["Signed in as ", named, "."];
  return ["You are ", named, passwords ? ". Register to keep your scores under a name of your own." : "."];
}

/** Adds who the player is, with forms to register, sign in and out, change the password and delete the account. */
export function accountPanel({ server, parent }: CardOptions = {}): HTMLElement {
  adoptStyles(styles);
  const who = element("p", "", { role: "status", tabIndex: -1 }, "Loading…");
  const note = element("p", "note", { role: "status" });
  const actions = element("div", "actions");
  const problem = problemLine();
  let shown = "";
  let openForm: HTMLFormElement | undefined;

  const close = () => {
    openForm?.remove();
    actions.hidden = false;
    setText(problem.line, "");
    setText(note, "");
  };
  const finish = (text = "") => {
    close();
    setText(note, text);
    who.focus({ preventScroll: true });
  };
  const open = (task: Task) => {
    const asked = task.asks.map((key) => {
      const { label, ...properties } = fields[key];
      const input = element("input", "input", { ...properties, name: key, required: true, spellcheck: false });
      return { input, label: element("label", "", {}, label, input) };
    });
    const submit = element("button", "button primary", {}, task.title);
    const send = async () => {
      submit.disabled = true;
      const [first = "", second = ""] = asked.map(({ input }) => input.value);
      if (await problem.attempt(() => task.run(first, second))) finish(task.done);
      submit.disabled = false;
    };
    const cancel = button("Cancel", () => finish());
    const buttons = element("div", "actions", {}, submit, cancel);
    close();
    openForm = form("account-form", send, ...asked.map(({ label }) => label));
    openForm.append(element("p", "note", {}, task.about), buttons);
    openForm.dataset.task = task.id;
    actions.hidden = true;
    actions.after(openForm);
    (asked[0]?.input ?? cancel).focus();
  };

  const render = (account: Account) => {
    if (shown === JSON.stringify(account)) return;
    shown = JSON.stringify(account);
    who.replaceChildren(...greeting(account));
    const signOut = async () => (await problem.attempt(() => accounts(server).signOut())) && finish();
    actions.replaceChildren(
      ...(account.kind === "registered" ? [button("Sign out", signOut, "small")] : []),
      ...tasksFor(account, server).map((task) =>
        button(task.title, () => open(task), task.id === "register" ? "small primary" : "small"),
      ),
    );
  };
  const show = newestOnly(render, (error) => {
    shown = "";
    setText(who, sentence(error));
    actions.replaceChildren();
  });

  const widget = card("account", "Your account", parent);
  widget.append(who, actions, problem.line, note);
  keepFresh(widget, server, () => show(accounts(server).current()));
  return widget;
}
