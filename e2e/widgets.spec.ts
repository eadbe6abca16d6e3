import { expect } from "./fixture";
import { button, createRoom, joinRoom, phase, test } from "./screens";

test("a code works in lower case with spaces, markup stays text, and the host can kick", async ({ open }) => {
  const [host, guest] = [await open(), await open()];
  await guest.goto("/gems/");
  const code = await createRoom(host);
  await expect(button(guest, `Join ${code}`)).toBeVisible();
  const name = "<img src=x> مريم 🎉";
  await guest.getByLabel("Your name").fill(name);
  await guest.getByLabel("Room code").fill(` ${code.slice(0, 3)} ${code.slice(3)} `.toLowerCase());
  await guest.keyboard.press("Enter");
  await expect(host.getByRole("list", { name: "Players" })).toContainText(name);
  await expect(guest.getByRole("button", { name: /^Kick/ })).toHaveCount(0);

  await button(guest, "Chat").click();
  await guest.keyboard.type("<img src=y> was 你好");
  await guest.keyboard.press("Enter");
  await button(host, "Chat (1 new)").click();
  await expect(host.getByRole("log")).toHaveText(`${name} <img src=y> was 你好`);
  await host.keyboard.press("Escape");
  await expect(host.locator("img, style, .tickwire-widget[style], .tickwire-widget [style]")).toHaveCount(0);

  await button(host, `Kick ${name}`).click();
  await expect(guest.getByText("The host removed you from the room.")).toBeVisible();
  await expect(host.getByText("1 of 6 players")).toBeVisible();
  await button(guest, "Find another room").click();
  await expect(button(guest, "Quick play")).toBeVisible();
});

test("each refusal has its own message", async ({ open }) => {
  const [host, guest] = [await open(), await open()];
  const problem = guest.getByRole("alert");
  await guest.goto("/gems/?room=ZZZZZZ");
  await expect(problem).toHaveText("There is no room with that code.");

  await guest.getByText("New room").click();
  await guest.getByLabel("Map size").fill("99");
  await button(guest, "Create").click();
  await expect(problem).toHaveText("Map size must be a whole number between 400 and 2000.");
  await guest.getByLabel("Map size").fill("400");
  await guest.getByLabel("View distance").fill("300");
  await button(guest, "Create").click();
  await expect(problem).toHaveText("The view distance can be at most half the map size.");

  const code = await createRoom(host);
  await host.evaluate("Promise.all([1, 2, 3, 4, 5].map(() => tickwire.room.addPlayer())).then(() => {})");
  await guest.getByLabel("Room code").fill(code);
  await button(guest, "Join").click();
  await expect(problem).toHaveText("The room is full.");

  await button(host, "Kick Player 6").click();
  await button(host, "Start").click();
  await phase(host, "countdown");
  await button(guest, "Join").click();
  await expect(problem).toHaveText("The match has already started.");
  await button(guest, "Watch").click();
  await expect(guest.getByRole("list", { name: "Scores" }).getByRole("listitem")).toHaveCount(5);
});

test("the host's role passes on, and the banner tells of a server that stops", async ({ open, server }) => {
  const host = await open();
  const guest = await joinRoom(await open(), await createRoom(host));
  await button(host, "Leave").click();
  await expect(button(host, "Quick play")).toBeVisible();
  await expect(button(guest, "Start")).toBeVisible();
  await server.stop();
  await expect(guest.locator(".tickwire-banner")).toContainText(/server|Reconnecting/);
});
