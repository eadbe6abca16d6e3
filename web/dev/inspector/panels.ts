import { setText } from "../../src/widgets/dom";
import type { Report } from "./api";
import { fillMenu, fillTable, find } from "./fill";

const nobody = -1;
const whole = (value: number) => Math.round(value).toLocaleString("en");
const milliseconds = (value = 0) => `${value.toFixed(2)} ms`;

const nameOf = ({ players }: Report, seat: number) =>
  seat === nobody ? "" : (players.find((player) => player.seat === seat)?.name ?? `seat ${seat}`);

export function showTime({ tick, tickRate, turnsMs, bytesDown, bytesUp }: Report): void {
  const sorted = turnsMs.toSorted((a, b) => a - b);
  const longest = sorted.at(-1) ?? 0;
  const budget = 1000 / tickRate;
  setText(find("#tick"), String(tick));
  setText(find("#median"), milliseconds(sorted[sorted.length >> 1]));
  setText(find("#longest"), milliseconds(longest));
  setText(find("#budget"), milliseconds(budget));
  setText(find("#down"), `${whole(bytesDown)} B/s`);
  setText(find("#up"), `${whole(bytesUp)} B/s`);

  const canvas = find<HTMLCanvasElement>("canvas");
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const width = canvas.width / Math.max(turnsMs.length, 150);
  turnsMs.forEach((took, i) => {
    context.fillStyle = took > budget ? "#f87171" : "#6cb8ff";
    context.fillRect(i * width, canvas.height, width * 0.8, (-canvas.height * took) / Math.max(longest, 1));
  });
}

export function showEntities(report: Report): void {
  const { kinds, kind, from, pageSize, columns, rows } = report.entities;
  const count = kinds.find(({ name }) => name === kind)?.count ?? 0;
  fillMenu(
    "#kind",
    kinds.map(({ name, count }) => [name, `${name} (${count})`]),
    kind,
  );
  find("#paging").hidden = count <= pageSize;
  setText(find("#range"), `${from + 1} to ${from + rows.length}`);
  find<HTMLButtonElement>("#previous").disabled = from === 0;
  find<HTMLButtonElement>("#next").disabled = from + pageSize >= count;
  fillTable(
    "#entities",
    ["id", "owner", ...columns.map(({ name, sentTo }) => (sentTo === "everyone" ? name : `${name} (${sentTo} only)`))],
    rows.map(({ id, owner, values }) => [String(id), nameOf(report, owner), ...values]),
  );
}

export function showBytes({ players, bytes }: Report): void {
  const seats = [...players, { seat: nobody, name: "a spectator" }];
  fillMenu(
    "#seat",
    seats.map(({ seat, name }) => [String(seat), `to ${name}`]),
    String(bytes.seat),
  );
  const row = (name: string, size: number) => [name, size.toFixed(1), `${whole((100 * size) / (bytes.total || 1))}%`];
  const rows = bytes.kinds.flatMap((kind) => [
    row(kind.name, kind.bytes),
    ...kind.fields.map((field) => row(`  ${field.name}`, field.bytes)),
  ]);
  fillTable("#bytes", ["kind and field", "B/s", "share"], [row("(all)", bytes.total), ...rows]);
}

export function showMisses(report: Report): void {
  const { total, latest } = report.misses;
  setText(find("#missed"), total ? `${whole(total)} in this build, newest first` : "None in this build");
  const rows = latest.toReversed().flatMap(({ tick, seat, kind, id, fields }) => {
    const where = [String(tick), nameOf(report, seat), `${kind} ${id || "(new)"}`];
    return fields.map(({ name, predicted, corrected }) => [...where, name, predicted, corrected]);
  });
  fillTable("#misses", total ? ["tick", "player", "entity", "field", "predicted", "corrected"] : [], rows);
}
