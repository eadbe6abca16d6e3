import { sentence, setText } from "../../src/widgets/dom";
import { followStatus, sleep } from "../board";
import { showProblem } from "../problem";
import { type Action, act, fetchReport, listRooms, type Report } from "./api";
import { fillLinks, fillMenu, find } from "./fill";
import { showBytes, showEntities, showMisses, showTime } from "./panels";

const refreshMs = 200;
/** A reload takes the server away for less than this, and should not blank the page. */
const patienceMs = 2000;

let code = new URLSearchParams(location.search).get("room")?.toUpperCase() ?? "";
let question: Record<string, string> = {};
let shown: Report | undefined;
let shownAt = Number.NEGATIVE_INFINITY;
let pageOf = new Map<string, string>();

followStatus(({ pages, problem }) => {
  const games = Object.entries(pages ?? {}).filter(([, { game }]) => game);
  pageOf = new Map(games.map(([path, { game }]) => [game, path]));
  fillLinks(
    "#games",
    games.map(([path, { game }]) => [path, `Play ${game}`]),
  );
  showProblem(problem);
});

function show(report: Report | undefined, why = ""): void {
  shown = report;
  for (const part of ["main", "#actions", "#room"]) find(part).hidden = !report;
  find("#empty").hidden = Boolean(report);
  setText(find("#why"), why);
  if (!report) return;
  shownAt = performance.now();
  setText(find("#pause"), report.paused ? "Resume" : "Pause");
  const noPlayer = report.full
    ? "the room takes no more players"
    : pageOf.has(report.game)
      ? ""
      : "it has no page here";
  for (const [id, refusal] of Object.entries({ "#bot": report.noBot, "#player": noPlayer })) {
    Object.assign(find(id), { disabled: refusal !== "", title: refusal && sentence(refusal) });
  }
  for (const panel of [showTime, showEntities, showBytes, showMisses]) panel(report);
}

async function refresh(): Promise<void> {
  const asked = question;
  const rooms = await listRooms();
  const room = rooms.find((listed) => listed.code === code) ?? rooms[0];
  if (!room) return show(undefined, "No room is open.");
  const report = await fetchReport(room.code, asked);
  if (asked !== question) return; // the choice has changed since
  code = room.code;
  fillMenu(
    "#room",
    rooms.map((listed) => [listed.code, `${listed.game} ${listed.code}${listed.private ? " (private)" : ""}`]),
    code,
  );
  show(report);
}

async function send(action: Action): Promise<void> {
  setText(find("#refusal"), "");
  await act(code, action).catch((error) => setText(find("#refusal"), sentence(error)));
}

function ask(changes: Record<string, string | number>): void {
  question = { ...question };
  for (const [name, value] of Object.entries(changes)) question[name] = String(value);
}

const turnPage = (by: number) =>
  shown && ask({ from: Math.max(0, shown.entities.from + by * shown.entities.pageSize) });
const chosen = (menu: string) => find<HTMLSelectElement>(menu).value;

find("#room").onchange = () => {
  code = chosen("#room");
  question = {};
};
find("#kind").onchange = () => ask({ kind: chosen("#kind"), from: 0 });
find("#seat").onchange = () => ask({ seat: chosen("#seat") });
find("#previous").onclick = () => turnPage(-1);
find("#next").onclick = () => turnPage(1);
find("#pause").onclick = () => send(shown?.paused ? "resume" : "pause");
for (const action of ["step", "bot", "restart"] as const) find(`#${action}`).onclick = () => send(action);
// A window and not a tab, since a hidden page draws nothing and sends no input.
find("#player").onclick = () =>
  open(`${pageOf.get(shown?.game ?? "")}?room=${code}`, "_blank", "noopener,width=900,height=640");

for (; ; await sleep(refreshMs)) {
  if (document.hidden) continue;
  await refresh().catch(() => {
    if (performance.now() - shownAt > patienceMs) show(undefined, "The server does not answer.");
  });
}
