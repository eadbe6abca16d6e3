import { CanvasTexture, RepeatWrapping, SRGBColorSpace } from "three";
import { blue, type Level, red, type Solid } from "tickwire/arena";
import { teamColor } from "./room";
import { towardsSun } from "./stage";

export function texture(width: number, height: number, draw: (pen: CanvasRenderingContext2D) => void): CanvasTexture {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  draw(canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D);
  const made = new CanvasTexture(canvas);
  made.colorSpace = SRGBColorSpace;
  return made;
}

/** A bevelled plate, which repeats over every solid. */
export function plateTexture(): CanvasTexture {
  const plate = texture(128, 128, (pen) => {
    const fill = (color: string, x: number, y: number, side: number) => {
      pen.fillStyle = color;
      pen.fillRect(x, y, side, side);
    };
    fill("#a5abb8", 0, 0, 128);
    fill("#ffffff", 2, 2, 124);
    fill("#e9ecf2", 5, 5, 121);
    for (const x of [12, 112]) for (const y of [12, 112]) fill("#b4bac6", x, y, 4);
  });
  plate.wrapS = plate.wrapT = RepeatWrapping;
  return plate;
}

/** The whole floor: tiles, markings, and the shade at the foot of each solid. */
export function floorTexture({ floor: { min, max }, solids }: Level, withShadows: boolean): CanvasTexture {
  const perMetre = withShadows ? 16 : 32;
  return texture((max.x - min.x) * perMetre, (max.y - min.y) * perMetre, (pen) => {
    pen.scale(perMetre, perMetre);
    pen.translate(-min.x, -min.y);
    pen.fillStyle = "#737c8f";
    pen.fillRect(min.x, min.y, max.x - min.x, max.y - min.y);
    for (let x = min.x; x < max.x; x += 2) {
      for (let z = min.y; z < max.y; z += 2) {
        pen.fillStyle = (x + z) % 4 ? "#98a0b0" : "#9fa7b6";
        pen.fillRect(x + 0.04, z + 0.04, 1.92, 1.92);
      }
    }
    for (const [team, side] of [[blue, -1] as const, [red, 1] as const]) {
      pen.fillStyle = `${teamColor(team)}66`;
      pen.fillRect(side * 24, min.y, side * 6, max.y - min.y);
      pen.fillStyle = teamColor(team);
      pen.fillRect(side * 24, min.y, side * 0.3, max.y - min.y);
    }
    pen.strokeStyle = "#f3d27a";
    pen.lineWidth = 0.3;
    pen.arc(0, 0, 11, 0, 2 * Math.PI);
    pen.stroke();

    const standing = solids.filter(({ look }) => look !== "floor");
    pen.fillStyle = "#141c3810";
    for (const { box } of standing.filter(({ box }) => box.min.y === 0)) {
      for (let rim = 0.1; rim < 0.7; rim += 0.1) {
        pen.fillRect(
          box.min.x - rim,
          box.min.z - rim,
          box.max.x - box.min.x + 2 * rim,
          box.max.z - box.min.z + 2 * rim,
        );
      }
    }
    if (!withShadows) return;
    pen.beginPath();
    for (const solid of standing) traceShadow(pen, solid);
    pen.fillStyle = "#16234d88";
    pen.fill();
  });
}

/** Adds a solid's shadow to the path, as the shadows of thin slices. */
function traceShadow(pen: CanvasRenderingContext2D, { box: { min, max }, uphill }: Solid): void {
  for (let y = min.y; y <= max.y; y += 0.05) {
    const gone = (y - min.y) / (max.y - min.y); // how much of a ramp lies below this slice
    const [width, depth, far] = [max.x - min.x, max.z - min.z, y / towardsSun.y];
    pen.rect(
      min.x + Math.max(0, uphill.x) * gone * width - towardsSun.x * far,
      min.z + Math.max(0, uphill.y) * gone * depth - towardsSun.z * far,
      width * (1 - Math.abs(uphill.x) * gone),
      depth * (1 - Math.abs(uphill.y) * gone),
    );
  }
}
