import type Phaser from "phaser";
import type { Entity, Point } from "tickwire";
import { bulletDamage, fullHP, type Tank } from "tickwire/tanks";
import { Layer, sprite, texel } from "./art";
import type { Effects } from "./effects";

const pips = fullHP / bulletDamage;
const healthColors = [0xff5a4f, 0xffc53d, 0x3ddc84];
const treadSpacing = 13;

/** Everything that is drawn for one tank. */
export class TankSprite {
  private readonly shadow: Phaser.GameObjects.Image;
  private readonly hull: Phaser.GameObjects.Image;
  private readonly turret: Phaser.GameObjects.Image;
  private readonly name: Phaser.GameObjects.Text;
  private readonly health: Phaser.GameObjects.Graphics;
  private shownHP = -1;
  private lastTread: Point;
  private firedAt = Number.NEGATIVE_INFINITY;
  private smokedAt = 0;

  /** The room updates `tank` in place, so it is always current. */
  constructor(
    private readonly scene: Phaser.Scene,
    private readonly effects: Effects,
    private readonly tank: Entity<Tank>,
  ) {
    this.shadow = sprite(scene, "shadow", Layer.Shadows);
    this.hull = sprite(scene, "hull-wreck", Layer.Hulls);
    this.turret = sprite(scene, "turret-wreck", Layer.Turrets);
    this.health = scene.add.graphics().setDepth(Layer.Labels);
    this.name = scene.add.text(0, 0, "", {
      font: "bold 30px system-ui, sans-serif",
      color: tank.mine ? "#ffe9a8" : "#ffffff",
      stroke: "#1b1f1a",
      strokeThickness: 6,
    });
    this.name.setOrigin(0.5, 1).setScale(texel).setDepth(Layer.Labels);
    this.lastTread = { ...tank.pos };
  }

  update(name: string): void {
    const { pos, heading, aim, hp } = this.tank;
    const now = this.scene.time.now;
    const kick = 7 * Math.max(0, 1 - (now - this.firedAt) / 220);
    this.shadow.setPosition(pos.x + 4, pos.y + 5).setRotation(heading);
    this.hull.setPosition(pos.x, pos.y).setRotation(heading);
    this.turret.setPosition(pos.x - kick * Math.cos(aim), pos.y - kick * Math.sin(aim)).setRotation(aim);
    this.name.setPosition(pos.x, pos.y - 48).setText(name);
    this.health.setPosition(pos.x, pos.y - 46);
    if (hp !== this.shownHP) this.showHealth();

    if (Math.hypot(pos.x - this.lastTread.x, pos.y - this.lastTread.y) > treadSpacing) {
      this.lastTread = { ...pos };
      this.effects.tread(pos, heading);
    }
    if (hp <= bulletDamage && now - this.smokedAt > 130) {
      this.smokedAt = now;
      this.effects.smoulder(pos, hp === 0);
    }
  }

  private showHealth(): void {
    const { pos, hp, owner } = this.tank;
    if (hp > 0 && this.shownHP <= 0) this.effects.ring(pos);
    this.shownHP = hp;
    const paintwork = hp > 0 ? owner : "wreck";
    this.hull.setTexture(`hull-${paintwork}`);
    this.turret.setTexture(`turret-${paintwork}`);
    this.name.setAlpha(hp > 0 ? 1 : 0.5);
    this.health.clear().setVisible(hp > 0);
    this.health.fillStyle(0x1b1f1a).fillRect(-26, 0, 52, 9);
    const left = Math.ceil(hp / bulletDamage);
    for (let pip = 0; pip < pips; pip++) {
      this.health.fillStyle(pip < left ? healthColors[left - 1]! : 0x4a4f48).fillRect(-24 + pip * 16.5, 2, 15, 5);
    }
  }

  recoil(): void {
    this.firedAt = this.scene.time.now;
  }

  destroy(): void {
    for (const part of [this.shadow, this.hull, this.turret, this.name, this.health]) part.destroy();
  }
}
