import type { Page } from "@playwright/test";
import type { Types } from "../arcade/.tickwire/games/targets";
import type { Room } from "../web/src";
import { expect, testProject } from "./fixture";
import { button, test } from "./screens";

declare const tickwire: { room: Room<Types> };
declare const joining: (options: object) => Promise<Room>;

const password = "correct horse";
const region = (page: Page, name: string) => page.getByRole("region", { name });

/** Opens one of the account's forms, fills it in by its labels, and sends it. */
async function submit(page: Page, task: string, fields: Record<string, string>): Promise<void> {
  await button(page, task).click();
  for (const [label, value] of Object.entries(fields)) await page.getByLabel(label, { exact: true }).fill(value);
  await button(page, task).click();
}

async function enterTargets(page: Page): Promise<string | undefined> {
  await page.goto("/targets/?bots=0");
  await expect(page.getByRole("list", { name: "Scores" })).toBeVisible();
  return page.evaluate(() => tickwire.room.player(tickwire.room.seat)?.name);
}

/** Runs in the page: clicks until there are points on the board. */
function shoot(): Promise<void> {
  const { room } = tickwire;
  return new Promise((resolve) => {
    const stop = room.onFrame(() => {
      if (room.player(room.seat)?.score) return resolve(void stop());
      room.input({ aim: room.entities("target")[0]?.pos ?? { x: 0, y: 0 }, fire: room.tick % 20 < 10 });
    });
  });
}

async function expectOnBoard(page: Page, name: string, score: number): Promise<void> {
  await button(page, "Targets").click();
  await expect(region(page, "Leaderboard").getByRole("listitem")).toHaveText([RegExp(`^1${name}you${score}$`)]);
  await expect(region(page, "Your history").getByRole("listitem")).toHaveText([RegExp(`^Targets.*${score}Replay$`)]);
}

test("a guest plays and registers, the server restarts, and the score is theirs", async ({ open, server }) => {
  const page = await open();
  await enterTargets(page);
  await page.evaluate(shoot);
  const history = async () => (await (await page.request.get("/tickwire/account/history")).json()).results;
  await expect.poll(history, { timeout: 30_000, intervals: [250] }).toHaveLength(1);
  const [{ score }] = await history();
  expect(score).toBeGreaterThan(0);

  await page.goto("/");
  await expectOnBoard(page, "Guest \\d+", score);
  await submit(page, "Register", { Name: "Zoë", Password: password });
  await expectOnBoard(page, "Zoë", score);
  expect(await page.evaluate(() => document.cookie + JSON.stringify(localStorage))).not.toContain("tickwire");
  expect(server.log()).not.toContain(password);

  await server.restart();
  await page.reload();
  await expectOnBoard(page, "Zoë", score);

  const phone = await open({ viewport: { width: 390, height: 700 } });
  await phone.goto("/");
  await submit(phone, "Sign in", { Name: "ZOË", Password: password });
  await expectOnBoard(phone, "Zoë", score);
  expect(await enterTargets(phone)).toBe("Zoë");
});

test("a player changes the password, signs out and in, and deletes the account", async ({ page }) => {
  const account = region(page, "Your account");
  await page.goto("/");
  await submit(page, "Register", { Name: "<b>Ada</b>", Password: password });
  await expect(account.getByRole("alert")).toContainText("A name takes");
  await button(page, "Cancel").click();
  await submit(page, "Register", { Name: "Ada", Password: password });
  await submit(page, "Change password", { "Current password": password, "New password": "a better one" });
  await expect(account).toContainText("Your password has changed.");
  await button(page, "Sign out").click();
  await submit(page, "Sign in", { Name: "Ada", Password: password });
  await expect(account.getByRole("alert")).toHaveText("The name or the password is wrong.");
  await button(page, "Cancel").click();
  await submit(page, "Sign in", { Name: "Ada", Password: "a better one" });
  await submit(page, "Delete account", { Password: "a better one" });
  await expect(account).toContainText("You can play at once, as a guest.");
});

test("the ticket is fetched beside the download, and play starts if it never comes", async ({ page }) => {
  const asked = new Promise<void>((resolve) => void page.route("**/ticket", () => resolve()));
  await page.route("**/tickwire/games/targets", (route) => asked.then(() => route.continue()));
  await page.goto("/targets/");
  await expect(page.getByRole("list", { name: "Scores" })).toBeVisible({ timeout: 30_000 });
});

const probeTest = testProject("./e2e/testdata/probe");

probeTest.describe("from another origin", () => {
  probeTest.use({ serverFlags: ["--allow-origin=*"] });

  probeTest("a page keeps a bearer token, and replaces one that was revoked", async ({ page, request, server }) => {
    await page.goto(server.origin.replace("127.0.0.1", "localhost"));
    await page.waitForFunction(() => "room" in window);
    const joinAndReadToken = () =>
      page.evaluate(async (origin) => {
        await joining({ server: origin });
        return localStorage.getItem(`tickwire:token:${origin}`);
      }, server.origin);

    const token = await joinAndReadToken();
    expect(token).toBeTruthy();
    expect(await joinAndReadToken()).toBe(token);
    await request.post("/tickwire/account/sign-out", { headers: { Authorization: `Bearer ${token}` }, data: {} });
    expect([token, "", null]).not.toContain(await joinAndReadToken());
    expect(await page.context().cookies(`${server.origin}/tickwire/`)).toEqual([]);
  });

  probeTest("with storage off, a page asks for a replay as the player who joined", async ({ page, server }) => {
    await page.addInitScript("Storage.prototype.setItem = () => { throw new Error('off') }");
    await page.goto(server.origin.replace("127.0.0.1", "localhost"));
    await page.waitForFunction(() => "room" in window);
    const asked = page.waitForRequest(/\/replays\//);
    await page.evaluate(async (server) => {
      await joining({ server });
      await joining({ server, replay: "0123" }).catch(() => {});
    }, server.origin);
    expect((await asked).headers().authorization).toMatch(/^Bearer ./);
  });
});
