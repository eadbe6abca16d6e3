import { blue, droneSeat, red, type Vec3 } from "tickwire/arena";
import { find, setText } from "../../web/shared/dom";
import type { Controls } from "./controls";
import { type ArenaRoom, fighterIn, teamColor, teamOf } from "./room";

const part = (selector: string) => find(selector, HTMLElement);
const flash = (element: HTMLElement, ms: number) => element.animate({ opacity: [1, 1, 0] }, ms);

export function showHud(room: ArenaRoom, controls: Controls): void {
  const hud = part("#hud");
  room.onFrame(() => {
    hud.hidden = room.match.phase !== "playing" && room.match.phase !== "countdown";
  });
  showTally(room);
  showHealth(room);
  showHits(room, controls);
  showKills(room);
}

function showTally(room: ArenaRoom): void {
  const clock = part("#clock");
  const sides = [[blue, part("#blue")] as const, [red, part("#red")] as const];
  room.onFrame(() => {
    const left = Math.ceil(room.secondsLeft);
    setText(clock, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
    for (const [team, side] of sides) {
      setText(side, String(room.teamScore(team)));
      side.classList.toggle("ours", team === teamOf(room, room.seat));
    }
  });
}

function showHealth(room: ArenaRoom): void {
  const [health, number, note] = [part("#health"), part("#health b"), part("#health small")];
  const crosshair = part("#crosshair");
  room.onFrame(() => {
    const me = fighterIn(room, room.seat);
    for (const own of [health, crosshair]) own.style.visibility = me ? "" : "hidden";
    if (!me) return document.body.classList.remove("down");
    setText(number, String(me.hp));
    setText(note, room.secondsUntil(me.shieldedUntil) > 0 ? "Shielded" : "");
    health.style.setProperty("--left", `${me.hp}%`);
    health.classList.toggle("low", me.hp <= 30);
    document.body.classList.toggle("down", me.hp === 0);
  });
}

function showHits(room: ArenaRoom, controls: Controls): void {
  const [marker, blood, threat] = [part("#hit"), part("#blood"), part("#threat")];
  let harmFrom: Vec3 | undefined;
  room.on("shot", ({ seat, hit, head }) => {
    if (seat !== room.seat || !hit) return;
    marker.style.color = head ? "#ffc53d" : "#fff";
    flash(marker, 240);
  });
  room.on("wound", ({ from }) => {
    harmFrom = from;
    blood.animate({ opacity: [0.8, 0] }, 400);
    flash(threat, 1000);
  });
  room.onFrame(() => {
    const me = fighterIn(room, room.seat);
    if (!me || !harmFrom) return;
    threat.style.rotate = `${controls.yaw - Math.atan2(me.pos.x - harmFrom.x, me.pos.z - harmFrom.z)}rad`;
  });
}

function showKills(room: ArenaRoom): void {
  const [feed, news] = [part("#feed"), part("#news")];
  const nameOf = (seat: number) => (seat === droneSeat ? "a drone" : (room.player(seat)?.name ?? "someone"));
  const label = (seat: number) => {
    const name = document.createElement("bdi");
    name.textContent = seat === droneSeat ? "Drone" : nameOf(seat);
    name.style.color = teamColor(teamOf(room, seat));
    return name;
  };
  let killedBy = "";
  let praise = { text: "", until: 0 };

  room.on("kill", ({ killer, victim }) => {
    const line = document.createElement("li");
    line.append(label(killer), " ▸ ", label(victim));
    feed.replaceChildren(...[...feed.children].slice(-3), line);
    setTimeout(() => line.remove(), 5000);
    if (victim === room.seat) killedBy = `Shot down by ${nameOf(killer)}`;
    if (killer === room.seat) praise = { text: `You got ${nameOf(victim)}`, until: performance.now() + 1500 };
  });
  room.onFrame(() => {
    const me = fighterIn(room, room.seat);
    if (room.match.phase === "countdown") {
      setText(news, `You are on ${teamOf(room, room.seat) === blue ? "Blue" : "Red"}`);
    } else if (me?.hp === 0) {
      setText(news, `${killedBy}\nBack in ${Math.max(1, Math.ceil(room.secondsUntil(me.respawnAt)))}`);
    } else {
      setText(news, performance.now() < praise.until ? praise.text : "");
    }
  });
}
