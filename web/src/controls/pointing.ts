import { frameNumber } from "../frames";
import { pointerOn, trackPointer } from "../pointer";
import { type Binding, look, stick } from "./actions";
import { clamp, type Point, type Stick } from "./vectors";

/** Down while the main mouse button, a pen or a finger is down on an element. */
export function click(element: HTMLElement): Binding<boolean> {
  const { button } = trackPointer(element);
  return () => button.down;
}

/** A stick that is let go springs back through wild angles, which a lighter push would pick up. */
const firmPush = 0.2;

/**
 * An angle, from the pointer or a stick, whichever was used last, and undefined until one has been.
 * `angleTo` gives the angle to a place on the element, in the units of `pointer`.
 */
export function aim(
  element: HTMLElement,
  angleTo: (place: Point) => number,
  ...sticks: Binding<Stick>[]
): Binding<number | undefined> {
  const track = trackPointer(element);
  const place = pointerOn(element, track);
  const pushed = stick(...sticks);
  let stickAngle: number | undefined;
  let movesAtLastPush = 0;
  return () => {
    const { push, angle } = pushed();
    if (push > firmPush) {
      stickAngle = angle;
      movesAtLastPush = track.moves;
    }
    return track.moves === movesAtLastPush ? stickAngle : angleTo(place);
  };
}

/** In widths of the element a second. */
const cursorSpeed = 0.9;

/** A place on an element, from 0 to 1 each way, which the pointer sets and sticks push about. */
export function cursor(element: HTMLElement, ...sticks: Binding<Stick>[]): Binding<Point> {
  const track = trackPointer(element);
  const travel = look(cursorSpeed, ...sticks);
  const place = { x: 0, y: 0 };
  let frame = -1;
  return () => {
    const { x, y } = travel();
    if (frame !== frameNumber && (x || y)) {
      track.across = clamp(track.across, 0, 1) + x;
      track.along = clamp(track.along, 0, 1) + y * (element.clientWidth / element.clientHeight || 1);
    }
    frame = frameNumber;
    place.x = clamp(track.across, 0, 1);
    place.y = clamp(track.along, 0, 1);
    return place;
  };
}
