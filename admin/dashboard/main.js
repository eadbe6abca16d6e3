import { fetchPlayers, fetchRooms, fetchServers, post } from "./api.js";
import { count, duration, tickTime, traffic } from "./format.js";
import { addGraphs, longestSpan, seconds, sum } from "./graphs.js";
import { fill } from "./table.js";

const refreshEvery = 2000;
const [fewestRooms, mostRooms] = [50, 1000];

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

const chosen = find("server", HTMLSelectElement);
const search = find("search", HTMLInputElement);
const order = find("order", HTMLSelectElement);
const more = find("more", HTMLButtonElement);
const dialog = find("room", HTMLDialogElement);
const playerName = find("name", HTMLInputElement);
const drawGraphs = addGraphs(find("graphs", HTMLElement));

/**
 * By server. One that has gone stays in the graphs for as long as they reach back.
 * @type {Map<string, import("./graphs.js").Line & { name: string }>}
 */
const lines = new Map();
let colorsUsed = 0;
let heardAt = 0;
let roomLimit = fewestRooms;
let openRoom = "";
let latestRefresh = 0;
let timer = 0;

/**
 * @param {string} question
 * @param {string} path
 */
async function act(question, path) {
  if (!confirm(question)) return;
  await post(path).catch((error) => alert(`That did not work: ${error.message}.`));
  setTimeout(refresh, 100); // after the room's next tick
}

/** @param {import("./api.js").Server[]} servers */
function remember(servers) {
  const now = seconds();
  for (const line of lines.values()) line.live = false;
  for (const { id, url, silent, history } of servers) {
    const name = url.replace(/^https?:\/\//, "") || "this server";
    const line = lines.get(id) ?? {
      name,
      color: `oklch(0.65 0.16 ${250 + 137.5 * colorsUsed++})`,
      points: [],
      live: true,
    };
    const fresh = history.map((sample) => ({ ...sample, at: now - sample.age }));
    // Answers overlap, and a sample's time differs a little from one to the next.
    line.points = [...line.points.filter((point) => fresh.length === 0 || point.at < fresh[0].at - 1), ...fresh];
    line.live = !silent;
    lines.set(id, line);
  }
  for (const [id, line] of lines) {
    line.points = line.points.filter((point) => point.at > now - longestSpan);
    if (line.points.length === 0 && !servers.some((server) => server.id === id)) lines.delete(id);
  }
  heardAt = now;
}

/** @param {import("./api.js").Server} server */
function stateOf(server) {
  if (server.silent) return "not answering";
  if (!server.inTouch) return "cut off from the cluster";
  if (server.draining) return server.rooms > 0 ? "draining" : "drained";
  return server.full ? "full" : "ready";
}

/** @param {import("./api.js").Server[]} servers */
function showServers(servers) {
  servers.sort((a, b) => a.url.localeCompare(b.url, "en", { numeric: true }));
  const rows = servers.map((server) => {
    const line = lines.get(server.id);
    const now = sum(line ? [line] : []);
    const name = line?.name ?? server.id;
    const question = `Drain ${name}? Its rooms move to other servers where they can, and it opens none until it is restarted.`;
    const counts = [server.rooms, now.players, server.connections].map(count);
    return {
      key: server.id,
      mark: line?.color,
      cells: [
        name,
        stateOf(server),
        ...counts,
        duration(tickTime(now)),
        traffic(now.bytesOut),
        count(server.resultsWaiting),
      ],
      actions: [{ label: "Drain", disabled: server.draining, run: () => act(question, `servers/${server.id}/drain`) }],
    };
  });
  fill(find("servers", HTMLTableSectionElement), rows);

  if (String([...chosen.options].slice(1).map((option) => option.value)) !== String(rows.map((row) => row.key))) {
    const kept = chosen.value;
    chosen.replaceChildren(
      chosen.options[0],
      ...rows.map((row) => new Option(row.cells[0], row.key, false, row.key === kept)),
    );
  }
  drawGraphs([...lines].filter(([id]) => chosen.value === "" || chosen.value === id).map(([, line]) => line));
}

/** @param {{ total: number, rooms: import("./api.js").Room[] }} found */
function showRooms({ total, rooms }) {
  const rows = rooms.map((room) => ({
    key: room.code,
    cells: [
      room.private ? `${room.code} (private)` : room.code,
      room.game,
      room.phase,
      lines.get(room.server)?.name ?? room.server,
      count(room.players),
      count(room.spectators),
      duration(tickTime(room)),
      traffic(room.bytesOut),
    ],
    actions: [
      { label: "Players", run: () => open(room.code) },
      { label: "Close", run: () => act(`Close the room ${room.code}? Its match ends.`, `rooms/${room.code}/close`) },
    ],
  }));
  fill(find("rooms", HTMLTableSectionElement), rows);
  find("room-count", HTMLElement).textContent = total
    ? `Showing ${count(rooms.length)} of ${count(total)}`
    : "No rooms";
  more.hidden = rooms.length === total || roomLimit === mostRooms;
}

/** @param {string} code */
function open(code) {
  openRoom = code;
  playerName.value = "";
  find("room-title", HTMLElement).textContent = `Room ${code}`;
  fill(find("players", HTMLTableSectionElement), []);
  dialog.showModal();
  showPlayers();
}

async function showPlayers() {
  const [room, wanted] = [openRoom, playerName.value];
  const found = await fetchPlayers(room, wanted).catch((/** @type {Error} */ error) => error);
  if (room !== openRoom || wanted !== playerName.value) return;
  const rows = (found instanceof Error ? [] : found.players).map(({ id, seat, name, bot, dropped, score }) => ({
    key: String(id),
    cells: [String(seat), name, dropped ? "dropped" : bot ? "bot" : "connected", count(score)],
    actions: [{ label: "Kick", run: () => act(`Kick ${name}?`, `rooms/${room}/players/${id}/kick`) }],
  }));
  fill(find("players", HTMLTableSectionElement), rows);
  find("player-count", HTMLElement).textContent =
    found instanceof Error ? found.message : `Showing ${count(rows.length)} of ${count(found.total)}`;
}

async function refresh() {
  clearTimeout(timer);
  if (document.hidden) return;
  const own = ++latestRefresh;
  const trouble = find("trouble", HTMLElement);
  try {
    const [servers, rooms] = await Promise.all([
      fetchServers(Math.min(longestSpan, seconds() - heardAt + 10)),
      fetchRooms({ server: chosen.value, search: search.value, order: order.value, limit: String(roomLimit) }),
      dialog.open && showPlayers(),
    ]);
    if (own !== latestRefresh) return;
    remember(servers);
    showServers(servers);
    showRooms(rooms);
    trouble.hidden = true;
  } catch (error) {
    if (own !== latestRefresh) return;
    trouble.textContent = `These figures are out of date: ${error instanceof Error ? error.message : error}.`;
    trouble.hidden = false;
  }
  timer = setTimeout(refresh, refreshEvery);
}

chosen.onchange = order.onchange = search.oninput = refresh;
playerName.oninput = showPlayers;
more.onclick = () => {
  roomLimit = Math.min(2 * roomLimit, mostRooms);
  refresh();
};
find("done", HTMLButtonElement).onclick = () => dialog.close();
document.addEventListener("visibilitychange", refresh);
refresh();
