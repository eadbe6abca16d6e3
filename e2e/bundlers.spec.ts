import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readdir, readFile, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { expect, type Page, test } from "@playwright/test";
import { build, createServer, preview } from "vite";
import { repository, run } from "./fixture";

const project = join(repository, "e2e/testdata/mounted");
const anyPort = { host: "127.0.0.1", port: 0 };

let client: string;
let closers: (() => unknown)[] = [];

// All as docs/bundlers.md tells an author to do it.
test.beforeAll(async () => {
  test.setTimeout(600_000);
  client = await realpath(await mkdtemp(join(tmpdir(), "tickwire-vite-")));
  await cp(join(project, "client"), client, { recursive: true });
  await run(repository, "npm", "pack", "./web", "--pack-destination", client);
  const tarball = (await readdir(client)).find((name) => name.endsWith(".tgz"));
  await run(client, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

  const tickwire = (...args: string[]) => run(project, "go", "run", join(repository, "cmd/tickwire"), ...args);
  await tickwire("types", "--out", join(client, "src/generated"));
  await tickwire("wasm", "--quick", "--out", "wasm");
  await run(project, "go", "build", "-o", join(client, "shop"), ".");
});

test.afterEach(async () => {
  for (const close of closers) await close();
  closers = [];
});

test.afterAll(() => rm(client, { recursive: true }));

/** Starts the Go program, and returns its origin. */
async function startShop(...allowedOrigins: string[]): Promise<string> {
  const shop: ChildProcess = spawn(join(client, "shop"), [join(client, "dist"), ...allowedOrigins], { cwd: client });
  closers.push(() => shop.kill());
  const [origin] = await once(createInterface(shop.stdout!), "line");
  return origin;
}

const buildPage = () => build({ root: client, logLevel: "error" });

/** Checks that one player's key moves a runner on another's screen. */
async function twoPlay(page: Page, pageOrigin: string, gameServer: string) {
  await page.context().addInitScript((origin) => Object.assign(window, { gameServer: origin }), gameServer);
  await page.goto(pageOrigin);
  await expect(page.locator("output")).toHaveText("9 laps: 0/40");
  const other = await page.context().newPage();
  await other.goto(pageOrigin);
  await expect(other.locator("output")).toHaveText("9 laps: 0/40 0/40");
  await other.keyboard.down("ArrowRight");
  await expect(page.locator("output")).toHaveText("9 laps: 0/40 40/40");
}

test("the package has types, loads as plain modules, and leaves out what is not imported", async () => {
  await run(client, join(repository, "node_modules/.bin/tsc"), "-p", ".");
  const loaded = await run(client, "node", "-e", 'import("tickwire").then((sdk) => console.log(typeof sdk.join))');
  expect(loaded.stdout).toBe("function\n");

  await buildPage();
  const scripts = await readdir(join(client, "dist/assets"));
  const bundle = (await Promise.all(scripts.map((name) => readFile(join(client, "dist/assets", name), "utf8")))).join();
  expect(bundle).toContain("WebAssembly");
  expect(await readFile(join(client, "node_modules/tickwire/dist/controls/gamepad-ports.js"), "utf8")).toContain(
    "getGamepads",
  );
  expect(bundle).not.toContain("getGamepads");
});

test("a page from Vite's dev server plays on another origin's server", async ({ page }) => {
  const vite = await (await createServer({ root: client, logLevel: "error", server: anyPort })).listen();
  closers.push(() => vite.close());
  const pageOrigin = new URL(vite.resolvedUrls!.local[0]!).origin;
  await twoPlay(page, pageOrigin, await startShop(pageOrigin));
});

test("a built page plays, and shows a replay, from another origin that the server allows", async ({
  page,
  context,
}) => {
  await buildPage();
  const vite = await preview({ root: client, logLevel: "error", preview: anyPort });
  closers.push(() => vite.close());
  const pageOrigin = new URL(vite.resolvedUrls!.local[0]!).origin;

  const refused = await context.newPage();
  await refused.addInitScript((origin) => Object.assign(window, { gameServer: origin }), await startShop());
  const failure = refused.waitForEvent("pageerror");
  await refused.goto(pageOrigin);
  expect((await failure).message).toContain("cannot be reached");
  await refused.close();

  await twoPlay(page, pageOrigin, await startShop(pageOrigin));

  await page.evaluate("tickwire.room.leave()");
  let id = "";
  await expect(async () => {
    id = await page.evaluate<string>("lastReplay()");
    expect(id).toBeTruthy();
  }).toPass();
  await page.goto(`${pageOrigin}/?replay=${id}`);
  await page.getByRole("slider").press("Home");
  await expect(page.locator("output")).toHaveText("9 laps: 0/40");
  await page.getByRole("slider").press("End");
  await expect(page.locator("output")).toContainText("40/40");
});

test("a Go program serves the game beside its own routes", async ({ page, request }) => {
  await buildPage();
  const origin = await startShop();
  await twoPlay(page, origin, origin);
  expect(await (await request.get(`${origin}/api/hello`)).text()).toBe("from the shop");

  const { wasm } = await (await request.get(`${origin}/tickwire/games/race`)).json();
  const headers = (await request.head(origin + wasm)).headers();
  expect(headers).toMatchObject({ "content-encoding": "br", "cache-control": expect.stringContaining("immutable") });
});
