import type Phaser from "phaser";
import { seatColor } from "../../web/shared/palette";
import { type Brush, box, disc, glow, ink, line } from "./brush";

/** What is drawn over what, from the bottom up. */
export enum Layer {
  Ground,
  Marks,
  Shadows,
  Hulls,
  Obstacles,
  Bullets,
  Turrets,
  Effects,
  Labels,
}

/** The size of a texture's pixel in the field's units. Textures are fine enough for dense screens. */
export const texel = 0.5;

const light = "#ffffff40";
const shade = "#00000040";

export function sprite(scene: Phaser.Scene, texture: string, layer: Layer): Phaser.GameObjects.Image {
  return scene.add.image(0, 0, texture).setScale(texel).setDepth(layer);
}

/** Paints a texture, in the field's units and with the origin at its centre. */
export function paint(scene: Phaser.Scene, key: string, width: number, height: number, draw: (brush: Brush) => void) {
  const texture = scene.textures.createCanvas(key, width / texel, height / texel);
  if (!texture) throw new Error(`there is already a texture called ${key}`);
  texture.context.setTransform(1 / texel, 0, 0, 1 / texel, width / texel / 2, height / texel / 2);
  draw(texture.context);
  texture.refresh();
}

export function makeTextures(scene: Phaser.Scene, seats: number): void {
  for (let seat = 0; seat < seats; seat++) {
    paint(scene, `hull-${seat}`, 60, 52, (brush) => hull(brush, seatColor(seat)));
    paint(scene, `turret-${seat}`, 80, 32, (brush) => turret(brush, seatColor(seat)));
  }
  paint(scene, "hull-wreck", 60, 52, (brush) => hull(brush, "#3d3a36"));
  paint(scene, "turret-wreck", 80, 32, (brush) => turret(brush, "#33302d"));
  paint(scene, "shadow", 66, 58, (brush) => box(brush, "#00000038", -28, -24, 56, 48, 9));
  paint(scene, "crate", 64, 64, crate);
  paint(scene, "cracked-crate", 64, 64, crackedCrate);
  paint(scene, "bullet", 50, 12, bullet);
  paint(scene, "flash", 56, 36, flash);
  paint(scene, "tread", 6, 46, (brush) => {
    for (const y of [-22, 12]) box(brush, "#3a2c14", -2.5, y, 5, 10, 1);
  });
  paint(scene, "fire", 64, 64, (brush) => glow(brush, ["#fffbe0", "#ffd23e", "#ff6a1acc", "#d8281000"], 0, 0, 32));
  paint(scene, "smoke", 48, 48, (brush) => glow(brush, ["#2e2c2a", "#3a3835b0", "#46433f00"], 0, 0, 24));
  paint(scene, "scorch", 128, 128, (brush) => glow(brush, ["#17110acc", "#17110a88", "#17110a00"], 0, 0, 64));
  paint(scene, "spark", 6, 6, (brush) => disc(brush, "#fff2b0", 0, 0, 2.5));
  paint(scene, "splinter", 18, 8, (brush) => box(brush, "#b9772f", -8, -2.5, 16, 5, 1, 1));
  paint(scene, "ring", 128, 128, (brush) => {
    brush.arc(0, 0, 60, 0, 2 * Math.PI);
    brush.strokeStyle = "#fff";
    brush.lineWidth = 4;
    brush.stroke();
  });
}

function hull(brush: Brush, color: string): void {
  for (const y of [-23, 11]) {
    box(brush, "#33373a", -27, y, 54, 12, 4, 1.5);
    for (let x = -22; x < 24; x += 6) box(brush, "#596066", x, y + 1.5, 2.5, 9);
  }
  box(brush, color, -24, -16, 49, 32, 6, 1.5);
  box(brush, light, 15, -13, 7.5, 26, 3);
  box(brush, shade, -22, -13, 9, 26, 2);
  for (let y = -10; y <= 10; y += 4) line(brush, "#00000070", 1.2, [-21, y], [-14, y]);
  for (const y of [-10, 10]) disc(brush, "#fff7d1", 23, y, 2.4, 1);
}

function turret(brush: Brush, color: string): void {
  box(brush, "#4a5056", 8, -3.5, 24, 7, 1, 1.5);
  box(brush, light, 12, -2.5, 18, 2);
  box(brush, "#33373a", 29, -5, 8, 10, 2, 1.5);
  box(brush, color, -13, -12, 27, 24, 9, 1.5);
  box(brush, light, -11, -10, 23, 20, 8);
  disc(brush, color, -2, 0, 6, 1.2);
  line(brush, ink, 1.2, [-2, -2.5], [-2, 2.5]);
}

function crate(brush: Brush): void {
  box(brush, shade, -19, -18, 48, 48, 3);
  box(brush, "#a9692a", -23, -23, 46, 46, 3, 2);
  for (let y = -12; y < 20; y += 8) line(brush, shade, 1, [-20, y], [20, y]);
  line(brush, "#6b3f14", 9, [-18, 18], [18, -18]);
  line(brush, "#d9994a", 6.5, [-18, 18], [18, -18]);
  brush.lineWidth = 6;
  brush.strokeRect(-19, -19, 38, 38);
  for (const x of [-19, 19]) for (const y of [-19, 19]) disc(brush, "#4a2c10", x, y, 1.4);
}

function crackedCrate(brush: Brush): void {
  crate(brush);
  box(brush, "#24140645", -23, -23, 46, 46, 3);
  line(brush, ink, 2.5, [-22, -10], [-9, -5], [-4, -13], [3, 2], [12, 0], [22, 12]);
  line(brush, ink, 2, [3, 2], [-3, 11], [2, 22]);
}

function bullet(brush: Brush): void {
  const trail = brush.createLinearGradient(-25, 0, 20, 0);
  trail.addColorStop(0, "#ff7a1a00");
  trail.addColorStop(1, "#ffb02e");
  brush.fillStyle = trail;
  brush.fill(new Path2D("M-25 0 L19 -4.5 V4.5 Z"));
  box(brush, "#fffbe6", 12, -3.5, 12, 7, 3.5, 1.2);
}

function flash(brush: Brush): void {
  const star = new Path2D("M-26 0 L-14 -16 L-10 -7 L4 -11 L2 -4 L27 0 L2 4 L4 11 L-10 7 L-14 16 Z");
  brush.fillStyle = "#ffa52e";
  brush.fill(star);
  brush.transform(0.6, 0, 0, 0.55, -9, 0);
  brush.fillStyle = "#fffbe0";
  brush.fill(star);
}
