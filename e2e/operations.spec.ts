import { blockedIn, expect, waitUntil } from "./fixture";
import { test } from "./screens";

// Every other test also fails if the content security policy blocks anything.

test("the policy lets a page reach WebTransport, by address and by name", async ({ page, server }) => {
  for (const origin of [server.origin, server.origin.replace("127.0.0.1", "localhost")]) {
    await page.goto(`${origin}/lab/?transport=webtransport`);
    await waitUntil(page, "globalThis.tickwire?.stats().transport === 'webtransport'");
  }
});

test.describe("markup that gets into a page", () => {
  test.use({ blocked: ["directive=script-src-elem blocked=inline"] });

  test("runs no script, and the server's log says so", async ({ page, server }) => {
    await page.goto("/");
    await page.evaluate(() => {
      document.body.append(document.createRange().createContextualFragment("<script>window.ran = true</script>"));
    });
    await expect.poll(() => blockedIn(server.log())).toHaveLength(1);
    expect(await page.evaluate(() => "ran" in window)).toBe(false);
  });
});

test.describe("the dashboard", () => {
  const token = "a token for the test";
  test.use({ serverFlags: ["--admin=127.0.0.1:0", `--admin-token=${token}`] });
  test.use({ httpCredentials: { username: "anyone", password: token } });

  test("shows a match, and kicks, closes and drains", async ({ page, context, server, request }) => {
    const [name, game] = ["<b>Ada</b>", await context.newPage()];
    await game.addInitScript((name) => localStorage.setItem("tickwire:name", name), name);
    await game.goto("/lab/");
    await waitUntil(game, "globalThis.tickwire?.stats().connected");
    const code = await game.evaluate<string>("tickwire.room.code");

    const errors: string[] = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(server.admin());
    await expect(page.locator("figcaption", { hasText: "Players" })).toHaveText("Players1");
    await expect(page.locator("figcaption", { hasText: "Sent" })).toHaveText(/^Sent[1-9]/);

    const room = page.getByRole("row", { name: code });
    await room.getByRole("button", { name: "Players" }).click();
    await page.getByRole("row", { name }).getByRole("button", { name: "Kick" }).click();
    await expect(game.getByText("an operator removed you")).toBeVisible();
    await page.getByRole("button", { name: "Done" }).click();

    await room.getByRole("button", { name: "Close" }).click();
    await expect(page.getByText("No rooms")).toBeVisible();
    expect(server.log()).toContain("an operator closed a room");

    await page.getByRole("button", { name: "Drain" }).click();
    await expect(page.getByRole("cell", { name: "drained" })).toBeVisible();
    expect((await request.get("/readyz")).status()).toBe(503);
    expect(errors).toEqual([]);
  });

  test("says that its server is away, and follows it once it is back", async ({ page, context, server }) => {
    await page.goto(server.admin());
    const players = page.locator("figcaption", { hasText: "Players" });
    await expect(players).toHaveText("Players0");
    await server.stop();
    await expect(page.getByText("These figures are out of date")).toBeVisible();

    await server.restart();
    const game = await context.newPage();
    await game.goto("/lab/");
    await expect(players).toHaveText("Players1");
    await expect(page.getByText("These figures are out of date")).toBeHidden();
  });
});
