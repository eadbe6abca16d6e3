/**
 * @typedef {{ ticks: number, lateTicks: number, busy: number, bytesIn: number, bytesOut: number }} Rates
 * @typedef {Rates & { rooms: number, players: number }} Reading
 * @typedef {Reading & { age: number }} Sample
 * @typedef {{ id: string, url: string, silent: boolean, draining: boolean, full: boolean, inTouch: boolean,
 *   rooms: number, connections: number, resultsWaiting: number, history: Sample[] }} Server
 * @typedef {Rates & { code: string, game: string, server: string, phase: string, private: boolean,
 *   players: number, spectators: number }} Room
 * @typedef {{ id: number, seat: number, name: string, score: number, bot: boolean, dropped: boolean }} Player
 */

/**
 * @param {"GET" | "POST"} method
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
async function request(method, path, query) {
  // Without the password that the page's own address may hold, which fetch refuses.
  const url = new URL(`api/${path}?${new URLSearchParams(query)}`, location.origin + location.pathname);
  const response = await fetch(url, { method, signal: AbortSignal.timeout(10_000) }).catch(() => {
    throw new Error("the server does not answer");
  });
  if (!response.ok) throw new Error((await response.text()).trim() || `status ${response.status}`);
  return response.json();
}

/** @type {(seconds: number) => Promise<Server[]>} */
export const fetchServers = (seconds) => request("GET", "servers", { history: String(Math.ceil(seconds)) });

/** @type {(query: Record<string, string>) => Promise<{ total: number, rooms: Room[] }>} */
export const fetchRooms = (query) => request("GET", "rooms", query);

/** @type {(room: string, search: string) => Promise<{ total: number, players: Player[] }>} */
export const fetchPlayers = (room, search) => request("GET", `rooms/${room}/players`, { search });

/** @type {(path: string) => Promise<unknown>} */
export const post = (path) => request("POST", path);
