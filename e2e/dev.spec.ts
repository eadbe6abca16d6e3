import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect as baseExpect, type Page, test } from "@playwright/test";
import { repository, run } from "./fixture";

// biome-ignore lint/suspicious/noExplicitAny: the SDK sets this
declare const tickwire: any;

const expect = baseExpect.configure({ timeout: 60_000 }); // most waits hold a build

let scratch: string;
let project: string;
let dev: ChildProcess;
let terminal = "";
let origin: string;
let page: Page;
let place: unknown;

// One session of an author, in a project from `tickwire new`.
test.describe.configure({ mode: "serial", timeout: 180_000 });

test.beforeAll(async ({ browser }) => {
  test.setTimeout(600_000);
  scratch = await mkdtemp(join(tmpdir(), "tickwire-dev-"));
  project = join(scratch, "Coin Race");
  const command = join(scratch, "tickwire.exe");
  await run(repository, "go", "build", "-o", command, "./cmd/tickwire");
  await run(repository, command, "new", project, "--clone", repository, "--module", "example.com/race");
  dev = spawn(command, ["dev", "--addr=127.0.0.1:0"], { cwd: project, env: { ...process.env, TICKWIRE_DATA: "" } });
  for (const output of [dev.stdout, dev.stderr]) output?.on("data", (text) => (terminal += text));
  await expect.poll(() => terminal, { timeout: 500_000 }).toContain("The inspector is at");
  origin = /Open (\S+)\//.exec(terminal)![1]!;
  page = await (await browser.newContext()).newPage();
  await page.goto(`${origin}/?bots=0`);
  await page.keyboard.down("ArrowLeft");
  await expect.poll(myX).toBe(18);
  await page.keyboard.up("ArrowLeft");
  place = await myPlace();
});

test.afterAll(async () => {
  await page?.context().close();
  if (dev?.kill("SIGINT")) await once(dev, "close");
  await rm(scratch, { recursive: true });
});

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a hook's needs from this pattern
test.afterEach(async ({}, { status, expectedStatus }) => {
  if (status !== expectedStatus) await test.info().attach("terminal", { body: terminal, contentType: "text/plain" });
});

/** Saves as many editors do: beside the file, and then over it. */
async function save(name: string, text: string): Promise<void> {
  const file = join(project, name);
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.tmp`, text);
  await rename(`${file}.tmp`, file);
}

async function edit(name: string, ...changes: [old: string, replacement: string][]): Promise<void> {
  let text = await readFile(join(project, name), "utf8");
  for (const [old, replacement] of changes) {
    expect(text).toContain(old);
    text = text.replace(old, replacement);
  }
  await save(name, text);
}

/** Reads the page, and gives undefined while that is loading. */
const read = <T>(what: () => T) => page.evaluate(what).catch(() => undefined);
const myRunner = () => read(() => tickwire.entities("runner").find((runner) => runner.mine));
const myX = async () => (await myRunner())?.pos.x;
const myPlace = async () => [
  await read(() => [tickwire.room.code, tickwire.room.seat, tickwire.room.status, tickwire.room.players.length]),
  (await myRunner())?.id,
];
const markPage = () => page.evaluate(() => Object.assign(window, { marked: true }));
const isMarked = () => read(() => "marked" in window);
const problem = () => page.locator("tickwire-problem section");

test("saved rules take over the match with no reload, also from a new folder", async () => {
  await markPage();
  await save("tuning/tuning.go", "package tuning\n\nconst Margin = 30\n");
  await edit(
    "game.go",
    ["import (", 'import (\n\t"example.com/race/tuning"'],
    ["Inset(RunnerRadius)", "Inset(tuning.Margin)"],
  );
  await expect.poll(myX).toBe(30);
  for (const margin of [31, 32, 33, 40]) await save("tuning/tuning.go", `package tuning\n\nconst Margin = ${margin}\n`);
  await expect.poll(myX).toBe(40);
  expect(await isMarked()).toBe(true);
  await expect.poll(myPlace).toEqual(place);
});

test("a new field reloads the page, and the world is carried over by name", async () => {
  await edit("game.go", ["type Runner struct {", "type Runner struct {\n\tLaps int"]);
  await expect.poll(myRunner).toMatchObject({ laps: 0, pos: { x: 40 } });
  await expect.poll(myPlace).toEqual(place);
});

test("a saved script, stylesheet or page reloads into the seat", async () => {
  await edit("web/main.ts", ["scoreboard(room);", 'scoreboard(room);\ndocument.title = "Edited";']);
  await expect(page).toHaveTitle("Edited");
  await edit("web/style.css", ["#10141c", "#000"]);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(0, 0, 0)");
  await edit("web/index.html", ["Collect the coins", "Grab the gold"]);
  await expect(page.getByText("Grab the gold")).toBeVisible();
  await expect.poll(myPlace).toEqual(place);
});

test("a mistake shows in the terminal and on the page, while the old build goes on", async () => {
  await markPage();
  for (const [file, right, wrong, message] of [
    ["game.go", "speed * w.DT()", "sped * w.DT()", "undefined: sped"],
    ["game.go", "min=-1,max=1,", "", "Input.X"],
    ["web/main.ts", "scoreboard(room);", "scoreboard(<img src=x>;", "<img src=x>"],
  ] as const) {
    const good = await readFile(join(project, file), "utf8");
    await edit(file, [right, wrong]);
    await expect(problem()).toContainText(message);
    await expect.poll(() => terminal).toContain(message);
    const tick = await read(() => tickwire.room.tick);
    await expect.poll(() => read(() => tickwire.room.tick)).toBeGreaterThan(tick + 2);
    await save(file, good);
    await expect(problem()).toBeHidden();
  }
  expect(await isMarked()).toBe(true);
  await expect.poll(myPlace).toEqual(place);
});

const move = "runner.Pos = field.Clamp(runner.Pos.Add(move))";

test("a panic in the page shows its Go stack, and the fix returns to the seat", async () => {
  const fault = 'if runtime.GOOS == "wasip1" && in.Y > 0 {\npanic("lost in the browser")\n}\n';
  const drift = 'if runtime.GOOS == "wasip1" && in.X > 0 {\nrunner.Laps = 7\n}\n';
  await edit("game.go", ["import (", 'import (\n\t"runtime"'], [move, fault + drift + move]);
  await page.keyboard.down("ArrowDown");
  await expect(problem()).toContainText(/lost in the browser.*race\.control.*game\.go:\d+/s);
  await page.keyboard.up("ArrowDown");
  await edit("game.go", [fault, ""]);
  await expect(problem()).toBeHidden();
  await expect.poll(myPlace).toEqual(place);
});

test("the inspector shows a room, names a mispredicted field, and controls the room", async () => {
  const inspector = await page.context().newPage();
  await inspector.goto(`${origin}/tickwire/inspector/`);
  const press = (name: string) => inspector.getByRole("button", { name }).click();
  const runners = inspector.locator("#entities tbody tr");
  await expect(runners).toHaveText([/\{X: 40, Y: [\d.]+\}/]);
  await expect(inspector.locator("#longest")).toHaveText(/[1-9].* ms/);

  await page.keyboard.down("ArrowRight");
  await expect(inspector.locator("#misses tbody tr").first()).toHaveText(/runner \d+Laps70/);
  await expect(inspector.locator("#bytes")).toContainText("Pos.X");
  await page.keyboard.up("ArrowRight");

  await press("Pause");
  await expect(inspector.getByRole("button", { name: "Resume" })).toBeVisible();
  const tick = Number(await inspector.locator("#tick").textContent());
  await press("Step");
  await expect(inspector.locator("#tick")).toHaveText(String(tick + 1));
  await press("Resume");

  await press("Add a bot");
  await expect(runners).toHaveCount(2);
  const opened = page.context().waitForEvent("page");
  await press("Open another player");
  await expect(runners).toHaveCount(3);
  await (await opened).close();

  await markPage();
  await press("Restart the room");
  await expect.poll(isMarked).toBe(false);
  await expect(runners).toHaveCount(1);
});
