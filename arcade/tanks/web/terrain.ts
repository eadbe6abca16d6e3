import Phaser from "phaser";
import type { Field } from "tickwire/tanks";
import { Layer, paint, sprite } from "./art";
import { type Brush, box, disc, glow, line } from "./brush";
import { margin } from "./camera";

type Rect = Field["bounds"];
type Dice = Phaser.Math.RandomDataGenerator;

/** Adds what never changes: the ground, the forest round it, and the walls. */
export function addTerrain(scene: Phaser.Scene, { bounds, walls }: Field): void {
  const { x: width, y: height } = bounds.max;
  const ground = document.createElement("canvas");
  ground.width = width + 2 * margin;
  ground.height = height + 2 * margin;
  const brush = ground.getContext("2d", { alpha: false }) as Brush;
  const dice = new Phaser.Math.RandomDataGenerator(["the same scenery for everyone"]);
  brush.translate(margin, margin);
  paintSand(brush, dice, width, height);
  paintRoads(brush, width, height);
  paintScrub(brush, dice, width, height);
  paintForest(brush, dice, width, height);
  for (const { min, max } of walls) box(brush, "#00000040", min.x + 7, min.y + 9, max.x - min.x, max.y - min.y, 4);
  scene.textures.addCanvas("ground", ground);
  scene.add.image(-margin, -margin, "ground").setOrigin(0).setDepth(Layer.Ground);

  for (const wall of walls) addWall(scene, wall);
}

function paintSand(brush: Brush, dice: Dice, width: number, height: number): void {
  box(brush, "#c9ad72", 0, 0, width, height);
  for (let i = 0; i < 130; i++) {
    const color = dice.pick(["#dcc48c", "#b5955b", "#8fa055", "#7f9a4e"]);
    const colors = [`${color}a0`, `${color}60`, `${color}00`];
    glow(brush, colors, dice.between(0, width), dice.between(0, height), dice.between(90, 240));
  }
}

function paintRoads(brush: Brush, width: number, height: number): void {
  const roads = new Path2D();
  roads.roundRect(160, 160 - 90, width - 320, height - 140, 220);
  roads.moveTo(width / 2 + 210, height / 2);
  roads.arc(width / 2, height / 2, 210, 0, 2 * Math.PI);
  roads.addPath(new Path2D(`M${width / 2} 70 V${height / 2 - 210} m0 420 V${height - 70}`));
  roads.addPath(new Path2D(`M160 ${height / 2} H${width / 2 - 210} m420 0 H${width - 160}`));
  brush.strokeStyle = "#8a6c3c22";
  for (const lineWidth of [104, 92, 76]) {
    brush.lineWidth = lineWidth;
    brush.stroke(roads);
  }
}

function paintScrub(brush: Brush, dice: Dice, width: number, height: number): void {
  for (let i = 0; i < 7000; i++) {
    box(brush, dice.pick(["#ffffff24", "#0000001a"]), dice.between(0, width), dice.between(0, height), 2, 2);
  }
  for (let i = 0; i < 700; i++) {
    const x = dice.between(0, width);
    const y = dice.between(0, height);
    if (i % 3 > 0) {
      for (const lean of [-5, 0, 5])
        line(brush, "#5f7a35a0", 1.5, [x + lean / 3, y], [x + lean, y - dice.between(5, 10)]);
      continue;
    }
    const radius = dice.between(2, 5);
    disc(brush, "#00000030", x + 1, y + 1.5, radius);
    disc(brush, dice.pick(["#a39b8b", "#d8cdb4"]), x, y, radius);
  }
}

function paintForest(brush: Brush, dice: Dice, width: number, height: number): void {
  brush.strokeStyle = "#26361f";
  brush.lineWidth = margin;
  brush.strokeRect(-margin / 2, -margin / 2, width + margin, height + margin);
  const tree = (x: number, y: number) => {
    const radius = dice.between(26, 38);
    disc(brush, "#00000040", x + 6, y + 8, radius);
    disc(brush, dice.pick(["#35592b", "#3f6630", "#2f5230"]), x, y, radius, 1.5);
    disc(brush, "#b6e07024", x - radius / 5, y - radius / 5, radius * 0.66);
    disc(brush, "#b6e07024", x - radius / 3, y - radius / 3, radius * 0.3);
  };
  for (const out of [125, 75, 26]) {
    for (let x = -out; x < width + out; x += dice.between(38, 56)) for (const y of [-out, height + out]) tree(x, y);
    for (let y = -out; y < height + out; y += dice.between(38, 56)) for (const x of [-out, width + out]) tree(x, y);
  }
}

function addWall(scene: Phaser.Scene, { min, max }: Rect): void {
  const width = max.x - min.x;
  const height = max.y - min.y;
  const key = `wall-${width}x${height}`;
  if (!scene.textures.exists(key)) paint(scene, key, width + 4, height + 4, (brush) => blocks(brush, width, height));
  sprite(scene, key, Layer.Obstacles).setPosition(min.x + width / 2, min.y + height / 2);
}

/** Fills a wall with concrete blocks, each as near to square as fits. */
function blocks(brush: Brush, width: number, height: number): void {
  const w = width / Math.round(width / 48);
  const h = height / Math.round(height / 48);
  for (let x = -width / 2; x < width / 2 - 1; x += w) {
    for (let y = -height / 2; y < height / 2 - 1; y += h) {
      box(brush, "#666e76", x, y, w, h, 3, 2);
      box(brush, "#b3bac0", x + 2, y + 2, w - 7, h - 8, 2);
      box(brush, "#949ca4", x + 5, y + 5, w - 10, h - 11, 2);
      for (const bolt of [x + 11, x + w - 11]) disc(brush, "#666e76", bolt, y + h / 2 - 1, 2);
    }
  }
}
