import type Phaser from "phaser";
import type { Point } from "tickwire";
import { Layer, sprite, texel } from "./art";

type Emitter = Phaser.GameObjects.Particles.ParticleEmitter;
type EmitterConfig = Phaser.Types.GameObjects.Particles.ParticleEmitterConfig;

const between = (min: number, max: number) => ({ min, max });
const fading = (start: number, end = 0) => ({ start, end });

/** Fire, smoke and marks on the ground. None of it matters to the rules. */
export class Effects {
  private readonly treads: Emitter;
  private readonly smoke: Emitter;
  private readonly flames: Emitter;
  private readonly fireballs: Emitter;
  private readonly sparks: Emitter;
  private readonly splinters: Emitter;

  constructor(private readonly scene: Phaser.Scene) {
    const emitter = (texture: string, config: EmitterConfig, layer = Layer.Effects) =>
      scene.add.particles(0, 0, texture, { emitting: false, ...config }).setDepth(layer);
    this.treads = emitter("tread", { lifespan: 2600, scale: texel, alpha: fading(0.3) }, Layer.Marks);
    this.smoke = emitter("smoke", {
      lifespan: between(600, 1200),
      speed: between(8, 45),
      gravityX: 30,
      gravityY: -30,
      scale: fading(0.2, 0.7),
      alpha: fading(0.5),
    });
    this.flames = emitter("fire", { lifespan: between(180, 380), speed: between(10, 70), scale: fading(0.32) });
    this.fireballs = emitter("fire", { lifespan: between(350, 750), speed: between(20, 150), scale: fading(0.8) });
    this.sparks = emitter("spark", { lifespan: between(150, 450), speed: between(120, 380), scale: fading(texel) });
    this.splinters = emitter("splinter", {
      lifespan: between(300, 650),
      speed: between(60, 220),
      rotate: between(0, 360),
      scale: fading(0.6, 0.2),
    });
  }

  tread({ x, y }: Point, heading: number): void {
    const mark = this.treads.emitParticleAt(x, y, 1);
    if (!mark) return;
    mark.angle = (heading * 180) / Math.PI;
    mark.rotation = heading;
  }

  muzzleFlash(at: Point, aim: number): void {
    this.fade(this.place("flash", at).setOrigin(0, 0.5).setRotation(aim), 130);
    this.smoke.emitParticleAt(at.x, at.y, 2);
  }

  impact({ x, y }: Point): void {
    this.flames.emitParticleAt(x, y, 5);
    this.sparks.emitParticleAt(x, y, 9);
    this.smoke.emitParticleAt(x, y, 2);
  }

  smoulder({ x, y }: Point, burning: boolean): void {
    this.smoke.emitParticleAt(x, y, 1);
    if (burning) this.flames.emitParticleAt(x, y, 2);
  }

  splinter(at: Point): void {
    this.splinters.emitParticleAt(at.x, at.y, 16);
    this.smoke.emitParticleAt(at.x, at.y, 5);
    this.fade(this.place("scorch", at, Layer.Marks).setScale(0.25), 8000);
  }

  explode(at: Point): void {
    this.smoke.emitParticleAt(at.x, at.y, 14);
    this.fireballs.emitParticleAt(at.x, at.y, 20);
    this.sparks.emitParticleAt(at.x, at.y, 36);
    this.ring(at);
    this.fade(this.place("scorch", at, Layer.Marks), 20_000);
  }

  ring(at: Point): void {
    this.fade(this.place("ring", at).setScale(0.15), 450, { scale: 1, ease: "Cubic.Out" });
  }

  private place(texture: string, { x, y }: Point, layer = Layer.Effects): Phaser.GameObjects.Image {
    return sprite(this.scene, texture, layer).setPosition(x, y);
  }

  private fade(image: Phaser.GameObjects.Image, duration: number, more: { scale?: number; ease?: string } = {}): void {
    this.scene.tweens.add({ targets: image, alpha: 0, duration, ...more, onComplete: () => image.destroy() });
  }
}
