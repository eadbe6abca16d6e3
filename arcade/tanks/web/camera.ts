import type Phaser from "phaser";
import type { Point } from "tickwire";
import type { Field } from "tickwire/tanks";

/** Every screen shows about the area of a square this wide, so a large one is no advantage. */
const viewSize = 920;
/** How far past the field's edge the view may go. */
export const margin = 140;
const mostPixels = 2560 * 1440;
const prefersCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** Keeps the canvas the size of the window, and the player's tank near its middle. */
export class FollowingCamera {
  private readonly camera: Phaser.Cameras.Scene2D.Camera;
  private center?: { x: number; y: number };
  private tremor = 0;

  constructor(
    private readonly scene: Phaser.Scene,
    { min, max }: Field["bounds"],
  ) {
    this.camera = scene.cameras.main;
    this.camera.setBounds(min.x - margin, min.y - margin, max.x - min.x + 2 * margin, max.y - min.y + 2 * margin);
    this.fitWindow();
    addEventListener("resize", () => this.fitWindow());
  }

  private fitWindow(): void {
    const density = Math.min(devicePixelRatio, 2, Math.sqrt(mostPixels / (innerWidth * innerHeight)));
    const width = Math.max(1, Math.round(innerWidth * density));
    const height = Math.max(1, Math.round(innerHeight * density));
    this.scene.scale.resize(width, height);
    this.camera.setSize(width, height).setZoom(Math.sqrt(width * height) / viewSize);
  }

  follow(target: Point, seconds: number): void {
    this.center ??= { ...target };
    const pull = 1 - Math.exp(-8 * seconds);
    this.center.x += (target.x - this.center.x) * pull;
    this.center.y += (target.y - this.center.y) * pull;
    this.tremor *= Math.exp(-9 * seconds);
    const jolt = () => (Math.random() * 2 - 1) * this.tremor;
    this.camera.centerOn(this.center.x + jolt(), this.center.y + jolt());
  }

  shake(units: number): void {
    if (!prefersCalm.matches) this.tremor = Math.max(this.tremor, units);
  }

  shows({ x, y }: Point): boolean {
    return this.camera.worldView.contains(x, y);
  }

  /** Returns the place on the field that a pixel of the canvas shows. */
  toField({ x, y }: Point): Point {
    return this.camera.getWorldPoint(x, y);
  }
}
