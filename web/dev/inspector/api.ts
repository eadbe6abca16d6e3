// These types are those of internal/inspector.

export interface Listing {
  code: string;
  game: string;
  private: boolean;
}

interface Share {
  name: string;
  bytes: number;
}

export interface Report extends Listing {
  tick: number;
  tickRate: number;
  paused: boolean;
  /** Why no bot can be added. */
  noBot: string;
  full: boolean;
  players: { seat: number; name: string }[];
  turnsMs: number[];
  bytesUp: number;
  bytesDown: number;
  entities: {
    kinds: { name: string; count: number }[];
    kind: string;
    from: number;
    pageSize: number;
    columns: { name: string; sentTo: string }[];
    rows: { id: number; owner: number; values: string[] }[];
  };
  bytes: { seat: number; total: number; kinds: (Share & { fields: Share[] })[] };
  misses: {
    total: number;
    latest: {
      tick: number;
      seat: number;
      kind: string;
      id: number;
      fields: { name: string; predicted: string; corrected: string }[];
    }[];
  };
}

export type Action = "pause" | "resume" | "step" | "bot" | "restart";

async function request<T>(path: string, method = "GET"): Promise<T> {
  const response = await fetch(`api/${path}`, { method });
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

export const listRooms = () => request<Listing[]>("rooms");

export const fetchReport = (code: string, question: Record<string, string>) =>
  request<Report>(`rooms/${code}?${new URLSearchParams(question)}`);

export const act = (code: string, action: Action) => request(`rooms/${code}/${action}`, "POST");
