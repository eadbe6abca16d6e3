import { scoreboard } from "tickwire";
import { find, setText } from "../../web/shared/dom";
import { inviteButton } from "../../web/shared/invite";
import { seatColor } from "../../web/shared/palette";
import { recall, remember } from "../../web/shared/preferences";
import { muteButton } from "../../web/shared/sound";
import { showMinimap } from "./minimap";
import { myTank, type TanksRoom } from "./room";

/** Brings to life the parts of the page that lie over the field. */
export function showHud(room: TanksRoom): void {
  const hud = find("#hud", HTMLElement);
  hud.hidden = false;
  scoreboard(room, hud);
  showMinimap(room, find("#minimap", HTMLCanvasElement));
  muteButton(find("#mute", HTMLElement));
  offerName(room);
  offerInvite(room);
  showKills(room);
  showDamage(room);
}

function offerName(room: TanksRoom): void {
  const field = find("#name", HTMLInputElement);
  field.value = recall("name");
  field.addEventListener("change", () => {
    remember("name", field.value);
    if (room.status !== "closed") room.send("rename", { name: field.value });
  });
  field.addEventListener("keydown", ({ key }) => {
    if (key === "Enter" || key === "Escape") field.blur();
  });
}

function offerInvite(room: TanksRoom): void {
  inviteButton(find("#invite", HTMLElement), room.inviteLink);

  const hint = find("#alone", HTMLElement);
  find("#second-window", HTMLAnchorElement).href = room.inviteLink;
  const showIfAlone = () => {
    hint.hidden = room.players.some((player) => !player.mine && !player.dropped && !player.bot);
  };
  room.onChange(showIfAlone);
  showIfAlone();
}

function showKills(room: TanksRoom): void {
  const feed = find("#kills", HTMLElement);
  const nameOf = (seat: number) => {
    const name = document.createElement("b");
    name.textContent = room.player(seat)?.name ?? "Someone";
    name.style.color = seatColor(seat);
    return name;
  };
  room.on("kill", ({ killer, victim }) => {
    const line = document.createElement("li");
    line.append(nameOf(killer), " destroyed ", nameOf(victim));
    feed.append(line);
    if (feed.childElementCount > 4) feed.firstElementChild?.remove();
    setTimeout(() => line.remove(), 6000);
    if (victim === room.seat) find("#wrecked strong", HTMLElement).replaceChildren("Destroyed by ", nameOf(killer));
  });
}

function showDamage(room: TanksRoom): void {
  const wound = find("#wound", HTMLElement);
  const notice = find("#wrecked", HTMLElement);
  const countdown = find("span", HTMLElement, notice);
  let lastHP = 0;
  room.onFrame(() => {
    const tank = myTank(room);
    notice.toggleAttribute("hidden", !tank || tank.hp > 0);
    if (!tank) return;
    if (tank.hp < lastHP) wound.animate({ opacity: [0.9, 0] }, 500);
    lastHP = tank.hp;
    if (tank.hp === 0) setText(countdown, `Back in ${Math.max(1, Math.ceil(room.secondsUntil(tank.respawnAt)))}`);
  });
}
