import { testProject } from "../../e2e/fixture";

const test = testProject("./arcade", []); // compressed as a release is
const megabit = 1e6 / 8;

for (const game of ["asteroids", "tanks"]) {
  test(`from link to playing ${game}, at 10 Mbit/s and 40 ms`, async ({ browser, server }) => {
    const times: number[] = [];
    let downloaded = 0;
    for (let run = 0; run < 5; run++) {
      const page = await browser.newPage(); // with a cache of its own
      const devtools = await page.context().newCDPSession(page);
      await devtools.send("Network.enable");
      await devtools.send("Network.emulateNetworkConditions", {
        offline: false,
        latency: 40,
        downloadThroughput: 10 * megabit,
        uploadThroughput: 10 * megabit,
      });
      downloaded = 0;
      devtools.on("Network.loadingFinished", ({ encodedDataLength }) => {
        downloaded += encodedDataLength;
      });
      await page.goto(`${server.origin}/${game}/`, { waitUntil: "commit" });
      // The console's object appears with the first frame of the room.
      const playing = await page.waitForFunction(() => globalThis.tickwire?.stats().connected && performance.now());
      times.push(Math.round(await playing.jsonValue()));
      await page.close();
    }
    console.log(`${times.sort((a, b) => a - b).join(", ")} ms; ${Math.round(downloaded / 1000)} kB`);
  });
}
