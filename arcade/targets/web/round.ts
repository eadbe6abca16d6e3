import type { Room } from "tickwire";
import { roundLength, type Types } from "tickwire/targets";
import { find, setText } from "../../web/shared/dom";
import { play } from "../../web/shared/sound";
import { sounds } from "./sounds";

const urgentSeconds = 3;
const click = matchMedia("(pointer: coarse)").matches ? "Tap" : "Click";

/** Keeps the countdown and the notice between rounds. All times are by the server's clock. */
export function showRound(room: Room<Types>): void {
  const clock = find("#clock", HTMLElement);
  const headline = find("#notice h1", HTMLElement);
  const prompt = find("#prompt", HTMLElement);
  let hasPlayed = false;
  let lastSecond = 0;

  room.onFrame(() => {
    const left = Math.min(Math.max(room.secondsUntil(room.state.endsAt), 0), roundLength);
    const isReady = room.secondsUntil(room.state.readyAt) <= 0;
    hasPlayed ||= !isReady;
    setText(clock, (Math.ceil((hasPlayed ? left : roundLength) * 10) / 10).toFixed(1));
    clock.classList.toggle("urgent", left > 0 && left <= urgentSeconds);

    const me = room.player(room.seat);
    const ending = hasPlayed && me ? `Your score: ${me.score}` : "Targets";
    const invitation = hasPlayed ? `${click} to play again` : `${click} to start. Gold is worth three.`;
    setText(headline, left > 0 ? "" : ending);
    setText(prompt, isReady ? invitation : "");

    const second = Math.ceil(left);
    if (second > 0 && lastSecond === 0) play(sounds.start);
    else if (second < lastSecond && second <= urgentSeconds) play(second > 0 ? sounds.second : sounds.end);
    lastSecond = second;
  });
}
