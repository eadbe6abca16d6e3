import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Entity, Room, Stats } from "../web/src";
import { blockedIn, errorsIn, expect, repository, run, waitUntil } from "./fixture";
import { test as arcadeTest } from "./screens";

declare const tickwire: {
  room: Room;
  stats(): Stats;
  entities(kind: string): Entity<{ pos: { x: number; y: number } }>[];
};

async function freePort(host: string): Promise<number> {
  const probe = createServer().listen(0, host);
  await once(probe, "listening");
  const { port } = probe.address() as { port: number };
  await once(probe.close(), "close");
  return port;
}

/** Servers at loopback addresses of their own, since cookies ignore ports. */
class Cluster {
  origins: string[] = [];
  logs: string[] = [];
  private servers: ChildProcess[] = [];
  private nats!: ChildProcess;
  private natsURL = "";

  constructor(private readonly folder: string) {}

  async open() {
    const port = await freePort("127.0.0.1");
    await run(repository, "go", "build", "-o", this.folder, "github.com/nats-io/nats-server/v2");
    this.nats = spawn(join(this.folder, "nats-server"), ["-js", "-a=127.0.0.1", `-p=${port}`, `-sd=${this.folder}`]);
    this.natsURL = `nats://127.0.0.1:${port}`;
    for await (const line of this.nats.stderr!.iterator({ destroyOnReturn: false })) {
      if (String(line).includes("Server is ready")) break;
    }
  }

  async start(index: number, binary: string) {
    const host = `127.0.0.${index + 1}`;
    this.origins[index] ??= `http://${host}:${await freePort(host)}`;
    const flags = [`--addr=${new URL(this.origins[index]).host}`, `--nats=${this.natsURL}`];
    flags.push("--cluster-host=127.0.0.1,127.0.0.2,127.0.0.3", `--data=${join(this.folder, "data")}`);
    const server = spawn(binary, flags);
    this.servers[index] = server;
    this.logs[index] = "";
    server.stderr.on("data", (text) => {
      this.logs[index] += text;
    });
    await once(server.stdout, "data");
  }

  async stop(index: number, signal: NodeJS.Signals = "SIGTERM") {
    const server = this.servers[index]!;
    if (server.kill(signal)) await once(server, "close");
  }

  /** The server that the last page connected to. */
  inUse() {
    const last = this.logs.map((log) => log.match(/^.*msg=connected/gm)?.at(-1) ?? "");
    return last.indexOf(last.toSorted().at(-1)!);
  }

  async close() {
    for (const index of this.servers.keys()) await this.stop(index, "SIGKILL");
    if (this.nats.kill("SIGKILL")) await once(this.nats, "close");
  }
}

const test = arcadeTest.extend<{ cluster: Cluster }>({
  cluster: async ({ context }, use) => {
    const errors = errorsIn(context);
    const folder = await mkdtemp(join(tmpdir(), "tickwire-cluster-"));
    const cluster = new Cluster(folder);
    await cluster.open();
    await use(cluster);
    await cluster.close();
    await rm(folder, { recursive: true });
    expect([...errors, ...cluster.logs.flatMap(blockedIn)]).toEqual([]);
  },
});
test.use({ viewport: { width: 480, height: 320 } });
test.setTimeout(240_000);

const connected = (page: Page) => waitUntil(page, "globalThis.tickwire?.stats().connected");
const own = (page: Page, kind: string) =>
  page.evaluate((kind) => tickwire.entities(kind).find((entity) => entity.mine)!, kind);

/** Notes what a player would notice: the longest pause, a banner, a sprite that goes, or a reload. */
function watch(kind: string) {
  const seen = { pause: 0, statuses: [] as string[], departures: 0 };
  let [snapshots, playedAt] = [-1, performance.now()];
  setInterval(() => {
    const stats = tickwire.stats();
    if (!stats.connected || !stats.inputLeadMs || stats.snapshots === snapshots) return;
    seen.pause = Math.max(seen.pause, Math.round(performance.now() - playedAt));
    [snapshots, playedAt] = [stats.snapshots, performance.now()];
  }, 5);
  tickwire.room.onStatus((status) => seen.statuses.push(status));
  tickwire.room.onDepart(kind as never, () => seen.departures++);
  Object.assign(globalThis, { seen });
}

const seen = (page: Page) => page.evaluate<{ pause: number } | undefined>("globalThis.seen");

async function moves(page: Page, kind: string, key: string): Promise<{ x: number; y: number }> {
  const from = (await own(page, kind)).pos;
  const moved = async () => {
    const { x, y } = await page.evaluate((kind) => {
      const entity = tickwire.room.entities(kind as never).find((entity) => entity.mine)!;
      return (tickwire.room.confirmed(entity) as unknown as { pos: { x: number; y: number } }).pos;
    }, kind);
    return { x: x - from.x, y: y - from.y };
  };
  await page.keyboard.down(key);
  await expect.poll(async () => Math.hypot(...Object.values(await moved()))).toBeGreaterThan(20);
  await page.keyboard.up(key);
  return moved();
}

test("a match of Tanks outlives a restart of every server, and then a crash", async ({ cluster, binary, context }) => {
  for (const index of [0, 1, 2]) await cluster.start(index, binary);
  const [ada, bob] = [await context.newPage(), await context.newPage()];
  for (const [index, page] of [ada, bob].entries()) {
    await page.goto(`${cluster.origins[index]}/tanks/?bots=0`);
    await page.waitForFunction(() => document.querySelector("canvas")?.width === innerWidth);
    await connected(page);
  }
  await expect.poll(() => ada.evaluate(() => tickwire.entities("tank").length)).toBe(2);
  const place = async (page: Page) => [await page.evaluate(() => tickwire.room.code), (await own(page, "tank")).id];
  const before = [await place(ada), await place(bob)];
  for (const page of [ada, bob]) await page.evaluate(watch, "tank");

  for (const restarted = new Set<number>(); restarted.size < 3; ) {
    const index = restarted.has(cluster.inUse()) ? [0, 1, 2].find((i) => !restarted.has(i))! : cluster.inUse();
    restarted.add(index);
    await cluster.stop(index);
    await cluster.start(index, binary);
    await Promise.all([connected(ada), connected(bob)]);
  }
  await moves(ada, "tank", "KeyW");
  for (const page of [ada, bob]) expect(await seen(page)).toMatchObject({ statuses: [], departures: 0 });
  console.log("The longest pauses of the restarts, in ms:", (await seen(ada))?.pause, (await seen(bob))?.pause);

  await cluster.stop(cluster.inUse(), "SIGKILL");
  for (const page of [ada, bob]) await waitUntil(page, "seen.statuses.join() === 'reconnecting,connected'");
  await moves(bob, "tank", "KeyW");
  expect([await place(ada), await place(bob)]).toEqual(before);
  console.log("The pause of the crash, in ms:", (await seen(ada))?.pause);
});

test("a page may use WebTransport on another server of its cluster", async ({ cluster, binary, context }) => {
  const [ada, bob] = [await context.newPage(), await context.newPage()];
  await cluster.start(1, binary);
  await ada.goto(`${cluster.origins[1]}/lab/`);
  await connected(ada);
  await cluster.start(0, binary);
  await bob.goto(`${cluster.origins[0]}/lab/?transport=webtransport`);
  await waitUntil(bob, "globalThis.tickwire?.stats().transport === 'webtransport'");
  expect(cluster.logs.map((log) => log.includes("msg=connected"))).toEqual([false, true]);
});

test("a deploy swaps new rules into the page, which reloads only for a new schema", async ({ cluster, page }) => {
  await mkdir("test-results", { recursive: true });
  const project = await mkdtemp("test-results/squares");
  await cp("examples/squares", project, { recursive: true });
  const build = async (name: string, from = "", to = "") => {
    const rules = join(project, "squares.go");
    await writeFile(rules, (await readFile(rules, "utf8")).replace(from, to));
    await run(repository, "go", "run", "./cmd/tickwire", "build", "--quick", "-o", join(project, name), project);
    return join(project, name);
  };
  try {
    const first = await build("first");
    const mirrored = await build("mirrored", "float64(in.X)", "-float64(in.X)");
    const wider = await build("wider", "type Square struct {", "type Square struct {\nSize int");

    await cluster.start(0, first);
    await page.goto(cluster.origins[0]!);
    await connected(page);
    expect((await moves(page, "square", "ArrowRight")).x).toBeGreaterThan(0);
    const { id } = await own(page, "square");
    await page.evaluate(watch, "square");

    await cluster.start(1, mirrored);
    await cluster.stop(0);
    await page.waitForFunction(() => tickwire.stats().connected && tickwire.stats().inputLeadMs);
    expect((await moves(page, "square", "ArrowRight")).x).toBeLessThan(0);
    expect(await seen(page)).toMatchObject({ statuses: [], departures: 0 });
    const downloads = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    expect(downloads.filter((url) => url.startsWith(cluster.origins[1]!) && url.endsWith(".wasm"))).toHaveLength(1);
    console.log("The pause of the swap, in ms:", (await seen(page))?.pause);

    // The page's own address has the old build, so it must borrow the new page from its peer.
    await cluster.start(2, wider);
    await cluster.stop(1);
    await cluster.start(0, mirrored);
    await waitUntil(page, "globalThis.tickwire?.entities('square')[0]?.size === 0");
    expect((await own(page, "square")).id).toBe(id);
    expect(page.url()).toBe(`${cluster.origins[0]}/`);
  } finally {
    await rm(project, { recursive: true });
  }
});
