import type { Binding } from "./actions";
import { handPanel } from "./hand-panel";
import { HandService } from "./hand-service";
import type { Stick } from "./vectors";

/** A hand over a Leap Motion sensor, palm down. With none in view, all is at rest. */
export interface HandBindings {
  /** From -1, with its left side down, to 1. */
  readonly roll: Binding<number>;
  /** From -1, with the fingers up, to 1, tilted forward. */
  readonly tilt: Binding<number>;
  /** Where the palm is, as seen from above: forward is up. */
  readonly position: Binding<Stick>;
  readonly pinch: Binding<boolean>;
  readonly grab: Binding<boolean>;
  readonly present: Binding<boolean>;
}

/**
 * Reads a hand, and adds a small panel with `hint`, which says what the gestures do. Nothing is
 * connected to until the player asks for it there.
 */
export function leapMotion(hint: string, parent: Element = document.body): HandBindings {
  const service = new HandService();
  handPanel(service, hint, parent);
  const { hand } = service;
  return {
    roll: () => hand.roll,
    tilt: () => hand.tilt,
    position: () => hand.position,
    pinch: () => hand.pinch.down,
    grab: () => hand.grab.down,
    present: () => hand.present,
  };
}
