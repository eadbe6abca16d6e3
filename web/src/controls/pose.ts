/** Returns a function that moves an element, as an animation: a strict page allows no inline styles. */
export function poser(element: HTMLElement): (pose: Keyframe) => void {
  const effect = new KeyframeEffect(element, null, { fill: "forwards" });
  const animation = new Animation(effect);
  animation.persist();
  animation.finish();
  return (pose) => effect.setKeyframes([pose]);
}
