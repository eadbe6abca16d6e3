import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";

export { expect };

/** Waits for an expression. Given a string, Playwright would call `eval` on each frame, which the page's policy forbids. */
export const waitUntil = (page: Page, expression: string) =>
  page.waitForFunction(new Function(`return ${expression}`) as () => unknown);

/** What browsers have reported to a server as blocked by its content security policy. */
export const blockedIn = (log: string) => log.match(/(?<=content security policy blocked.*)directive=.*/g) ?? [];

/** Collects what the pages of a context throw from now on. */
export function errorsIn(context: BrowserContext): string[] {
  const errors: string[] = [];
  context.on("weberror", (error) => errors.push(String(error.error())));
  return errors;
}

export const repository = fileURLToPath(new URL("..", import.meta.url));
export const run = (cwd: string, program: string, ...args: string[]) => promisify(execFile)(program, args, { cwd });

export interface Server {
  /** Such as http://127.0.0.1:41234. */
  origin: string;
  /** The dashboard's URL, if the flags asked for one. */
  admin(): string;
  /** What the server has logged so far. */
  log(): string;
  /** Sends SIGTERM and waits for the server to exit. */
  stop(): Promise<void>;
  /** Stops the server, and starts it again at the same addresses and with the same data. */
  restart(): Promise<void>;
}

interface TestFixtures {
  server: Server;
  /** Flags for the server, set with `test.use`. */
  serverFlags: string[];
  /** What the content security policy is to block. Anything else fails the test. */
  blocked: string[];
}

/**
 * Returns a `test` for the project in a folder of this repository. The project is built once for each call, and each
 * test gets a server of its own, which relative URLs lead to:
 *
 *     const test = testProject("./examples/squares");
 *     test("opens", async ({ page }) => { await page.goto("/"); });
 */
export function testProject(folder: string, buildFlags = ["--quick"]) {
  return base.extend<TestFixtures, { binary: string }>({
    binary: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
      async ({}, use) => {
        const output = await mkdtemp(join(tmpdir(), "tickwire-e2e-"));
        try {
          const binary = join(output, process.platform === "win32" ? "server.exe" : "server");
          await run(repository, "go", "run", "./cmd/tickwire", "build", ...buildFlags, "-o", binary, folder);
          await use(binary);
        } finally {
          await rm(output, { recursive: true });
        }
      },
      { scope: "worker", timeout: 600_000 },
    ],

    serverFlags: [[], { option: true }],

    blocked: [[], { option: true }],

    server: async ({ binary, serverFlags, blocked }, use, testInfo) => {
      const data = await mkdtemp(join(tmpdir(), "tickwire-data-"));
      let running = await startServer(binary, serverFlags, data);
      const server: Server = {
        origin: running.origin,
        admin: () => running.admin(),
        log: () => running.log(),
        stop: () => running.stop(),
        async restart() {
          await running.stop();
          const addresses = [`--addr=${new URL(server.origin).host}`];
          if (server.admin()) addresses.push(`--admin=${new URL(server.admin()).host}`);
          running = await startServer(binary, [...serverFlags, ...addresses], data);
        },
      };
      await use(server);
      await server.stop();
      await rm(data, { recursive: true });
      if (testInfo.status !== testInfo.expectedStatus) {
        await testInfo.attach("server log", { body: server.log(), contentType: "text/plain" });
      }
      expect(blockedIn(server.log())).toEqual(blocked);
    },

    baseURL: async ({ server }, use) => use(server.origin),
  });
}

async function startServer(binary: string, flags: string[], data: string): Promise<Omit<Server, "restart">> {
  const env = { ...process.env, TICKWIRE_DATA: data, TICKWIRE_DATABASE: "" };
  const child = spawn(binary, ["--addr=127.0.0.1:0", ...flags], { env, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(child, "close");
  let [log, admin] = ["", ""];
  child.stderr.on("data", (text) => {
    log += text;
  });

  const origin = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on("line", (line) => {
      const url = /https?:\/\/[^/\s]+/.exec(line);
      if (url && line.includes("dashboard")) admin = url[0];
      else if (url) resolve(url[0]);
    });
    closed.then(() => reject(new Error(`The server exited before it listened:\n${log}`)), reject);
  });
  return {
    origin,
    admin: () => admin,
    log: () => log,
    async stop() {
      child.kill();
      await closed;
    },
  };
}
