// @ts-check
// The sources import "./room". Browsers, Node and webpack all want "./room.js" of an ES module.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const relativeImport = /\b(from |import |import\()"(\.\.?\/[^"]+)"/g;

for (const name of readdirSync("dist", { recursive: true, encoding: "utf8" })) {
  const file = `dist/${name}`;
  if (/\.(js|ts)$/.test(name)) writeFileSync(file, readFileSync(file, "utf8").replace(relativeImport, '$1"$2.js"'));
}
copyFileSync("../LICENSE", "dist/LICENSE");
