import { scoreboard } from "tickwire";
import { find, setText } from "../../web/shared/dom";
import { seatColor } from "../../web/shared/palette";
import { type AsteroidsRoom, myShip } from "./room";

/** Brings to life the words and numbers that lie over the field. */
export function showHud(room: AsteroidsRoom): void {
  scoreboard(room);
  showRun(room);
  showNews(room);
  showFrameRate(room);
}

function showRun(room: AsteroidsRoom): void {
  const score = find("#score", HTMLElement);
  const lives = find("#lives", HTMLElement);
  let shownLives = -1;
  room.onFrame(() => {
    score.hidden = lives.hidden = room.seat < 0;
    lives.style.color = seatColor(room.seat);
    setText(score, String(room.player(room.seat)?.score ?? 0));
    const left = myShip(room)?.lives ?? 0;
    if (left === shownLives) return;
    shownLives = left;
    lives.textContent = "▲".repeat(left) + "△".repeat(Math.max(0, 3 - left));
    lives.ariaLabel = `Ships left: ${left}`;
  });
}

function showNews(room: AsteroidsRoom): void {
  const news = find("#news", HTMLElement);
  const announce = (headline: string, detail: string, seconds: number) => {
    setText(find("strong", HTMLElement, news), headline);
    setText(find("span", HTMLElement, news), detail);
    news.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.08, 0.8, 1] }, seconds * 1000);
  };

  room.on("wreck", ({ victim, killer, score, livesLeft }) => {
    if (victim !== room.seat) return;
    const cause = killer < 0 ? "You crashed" : `Shot down by ${room.player(killer)?.name ?? "someone"}`;
    if (livesLeft === 0)
      announce("Game over", `${cause}, with ${score.toLocaleString()} points. Here comes a new run.`, 4);
    else announce("", `${cause}. ${livesLeft === 1 ? "Last ship!" : `${livesLeft} ships left.`}`, 2);
  });

  let shownWave = 0;
  room.onFrame(() => {
    const { wave, nextWaveAt } = room.state;
    const coming = nextWaveAt ? wave + 1 : wave;
    if (coming === shownWave) return;
    const detail = shownWave ? "Stand by" : "Break the rocks. Shoot down rivals to grow.";
    shownWave = coming;
    setText(find("#wave", HTMLElement), `Wave ${coming}`);
    if (myShip(room)?.lives !== 0) announce(`Wave ${coming}`, detail, 3);
  });
}

function showFrameRate(room: AsteroidsRoom): void {
  const readout = find("#fps", HTMLElement);
  let frames = 0;
  let since = performance.now();
  room.onFrame(() => {
    frames++;
    const elapsed = performance.now() - since;
    if (elapsed < 500) return;
    setText(readout, `${Math.round((1000 * frames) / elapsed)} fps`);
    frames = 0;
    since += elapsed;
  });
}
