import {
  arrows,
  button,
  controls,
  gamepad,
  keys,
  look,
  mouseLook,
  stick,
  swipe,
  touchButton,
  touchStick,
  wasd,
} from "tickwire";
import type { Input } from "tickwire/arena";
import { type ArenaRoom, fighterIn } from "./room";

/** Radians for each pixel, or for a stick, each second. */
const sensitivity = { mouse: 0.0022, touch: 0.006, stick: 3.4 };
const steepest = 1.5;

function bindControls(view: HTMLElement, room: ArenaRoom) {
  const isFighting = () =>
    !room.error && !room.replay && room.match.phase !== "waiting" && room.match.phase !== "results";
  const mouse = mouseLook(view, sensitivity.mouse, isFighting);
  const pad = gamepad();
  return controls({
    run: stick(wasd(), arrows(), pad.leftStick, touchStick("Run")),
    turn: look(sensitivity.stick, mouse.movement, swipe(view, sensitivity.touch), pad.rightStick),
    fire: button(mouse.button, pad.rightTrigger, touchButton("Fire")),
    jump: button(keys("Space"), pad.a, pad.leftBumper, touchButton("Jump")),
    hasGamepad: pad.connected,
  });
}

/** Keeps the direction of the player's gaze, and makes each frame's input. */
export class Controls {
  yaw = 0;
  pitch = 0;
  readonly #room: ArenaRoom;
  readonly #player: ReturnType<typeof bindControls>;
  #shieldedUntil = 0;

  constructor(view: HTMLElement, room: ArenaRoom) {
    this.#room = room;
    this.#player = bindControls(view, room);
    document.addEventListener("pointerlockchange", () => {
      document.body.classList.toggle("aiming", document.pointerLockElement === view);
    });
  }

  /** Each life starts facing the middle of the arena. A new shield is the sign of one. */
  #faceTheFight(): void {
    const me = fighterIn(this.#room, this.#room.seat);
    if (!me?.shieldedUntil || this.#shieldedUntil === me.shieldedUntil) return;
    this.#shieldedUntil = me.shieldedUntil;
    this.yaw = Math.atan2(me.pos.x, me.pos.z);
    this.pitch = 0;
  }

  /** Call it once a frame. */
  read(): Input {
    this.#faceTheFight();
    const { run, turn, fire, jump, hasGamepad } = this.#player;
    this.yaw -= turn.x;
    this.pitch = Math.min(Math.max(this.pitch - turn.y, -steepest), steepest);
    const watched = this.#room.replay && fighterIn(this.#room, this.#room.seat);
    if (watched) [this.yaw, this.pitch] = [watched.yaw, watched.pitch];
    document.body.classList.toggle("gamepad", hasGamepad);
    return { forward: -run.y, right: run.x, yaw: this.yaw, pitch: this.pitch, jump, fire };
  }
}
