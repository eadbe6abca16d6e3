import { keyboard, pointer } from "tickwire";
import type { Input } from "tickwire/arena";
import { find } from "../../web/shared/dom";
import { touchStick } from "../../web/shared/stick";
import { type ArenaRoom, fighterIn } from "./room";

/** Radians for each pixel. */
const sensitivity = { mouse: 0.0022, touch: 0.006 };
const steepest = 1.5;

/** The mouse under pointer lock with the keyboard, or two thumbs. */
export class Controls {
  yaw = 0;
  pitch = 0;
  readonly #keys = keyboard({
    left: ["KeyA", "ArrowLeft"],
    right: ["KeyD", "ArrowRight"],
    ahead: ["KeyW", "ArrowUp"],
    back: ["KeyS", "ArrowDown"],
    jump: ["Space"],
  });
  readonly #stick = touchStick(find("#run", HTMLElement));
  readonly #fireButton = pointer(find("#fire", HTMLElement));
  readonly #jumpButton = pointer(find("#jump", HTMLElement));
  readonly #room: ArenaRoom;
  #trigger = { held: false, pulled: false };
  #shieldedUntil = 0;

  constructor(view: HTMLElement, room: ArenaRoom) {
    this.#room = room;
    this.#followMouse(view);
    // A thumb that holds the fire button can still aim.
    for (const surface of [view, find("#fire", HTMLElement)]) this.#followThumb(surface);
  }

  #followMouse(view: HTMLElement): void {
    // Browsers refuse the lock in some frames, and for a second after Esc. Dragging then aims and fires.
    let refused = false;
    const isLocked = () => document.pointerLockElement === view;
    const needsCursor = () => ["waiting", "results"].includes(this.#room.match.phase) || this.#room.error;
    view.addEventListener("pointerdown", async ({ pointerType }) => {
      if (pointerType !== "mouse" || isLocked() || needsCursor()) return;
      try {
        await view.requestPointerLock();
      } catch {
        refused = true;
      }
    });
    view.addEventListener("mousedown", ({ button }) => {
      if (button === 0 && (isLocked() || refused)) this.#trigger = { held: true, pulled: true };
    });
    addEventListener("mouseup", ({ button }) => {
      if (button === 0) this.#trigger.held = false;
    });
    addEventListener("mousemove", ({ movementX, movementY }) => {
      if (isLocked() || this.#trigger.held) this.#turn(movementX, movementY, sensitivity.mouse);
    });
    document.addEventListener("pointerlockchange", () => {
      document.body.classList.toggle("aiming", isLocked());
      this.#trigger.held = refused = false;
    });
    const freeCursor = () => needsCursor() && isLocked() && document.exitPointerLock();
    this.#room.onChange(freeCursor);
    this.#room.onStatus(freeCursor);
  }

  #followThumb(surface: HTMLElement): void {
    let last: PointerEvent | undefined;
    surface.addEventListener("pointerdown", (event) => {
      if (event.pointerType !== "mouse") last = event;
    });
    surface.addEventListener("pointermove", (event) => {
      if (event.pointerId !== last?.pointerId) return;
      this.#turn(event.clientX - last.clientX, event.clientY - last.clientY, sensitivity.touch);
      last = event;
    });
  }

  #turn(right: number, down: number, radiansPerPixel: number): void {
    this.yaw -= right * radiansPerPixel;
    this.pitch = Math.min(Math.max(this.pitch - down * radiansPerPixel, -steepest), steepest);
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
    const { angle, push } = this.#stick;
    const fire = this.#trigger.held || this.#trigger.pulled || this.#fireButton.down;
    this.#trigger.pulled = false;
    return {
      forward: this.#keys.axis("back", "ahead") || -Math.sin(angle) * push,
      right: this.#keys.axis("left", "right") || Math.cos(angle) * push,
      yaw: this.yaw,
      pitch: this.pitch,
      jump: this.#keys.down("jump") || this.#jumpButton.down,
      fire,
    };
  }
}
