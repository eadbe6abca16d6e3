import { Group, Mesh, MeshBasicMaterial, type Scene, SphereGeometry, Sprite, SpriteMaterial, Vector3 } from "three";
import type { Entity } from "tickwire";
import type { Fighter } from "tickwire/arena";
import { type ArenaRoom, teamColor, teamOf } from "./room";
import { block, merge, paint, part, rifle } from "./shapes";
import { texture } from "./textures";

const [dark, pale] = ["#2b3240", "#e4e9f2"];
const bubble = new SphereGeometry(0.75, 14, 10).scale(1, 1.45, 1).translate(0, 0.95, 0);
const bubbleSkin = new MeshBasicMaterial({ color: "#bfe9ff", transparent: true, opacity: 0.3, depthWrite: false });

/** A robot in its team's colour. */
class Figure extends Group {
  readonly #skin = paint();
  readonly #top: Mesh;
  readonly #legs: Mesh[];
  readonly #shield = new Mesh(bubble, bubbleSkin);
  readonly #tag: Sprite;
  #stride = 0;
  #swing = 0;
  #hp = 0;

  constructor(
    readonly team: number,
    name: string,
  ) {
    super();
    const color = teamColor(team);
    this.#skin.emissive.set(color);
    const torso = merge(
      block([0.66, 0.5, 0.42], [0, 1.1, 0], color),
      block([0.5, 0.2, 0.34], [0, 0.76, 0], dark),
      block([0.3, 0.16, 0.04], [0, 1.16, -0.22], pale),
      block([0.42, 0.42, 0.16], [0, 1.12, 0.28], dark),
      block([0.92, 0.18, 0.3], [0, 1.27, 0], color),
    );
    const top = merge(
      block([0.42, 0.4, 0.42], [0, 0.3, 0], pale),
      block([0.36, 0.14, 0.06], [0, 0.31, -0.2], dark),
      block([0.14, 0.06, 0.46], [0, 0.52, 0], color),
      block([0.15, 0.15, 0.42], [0.36, -0.16, -0.14], dark),
      block([0.15, 0.15, 0.5], [-0.14, -0.16, -0.42], dark).rotateY(-0.5).translate(-0.2, 0, 0.14),
      rifle(color).translate(0.26, -0.04, -0.38),
    );
    const leg = merge(
      block([0.22, 0.46, 0.24], [0, -0.2, 0], dark),
      block([0.25, 0.3, 0.32], [0, -0.57, -0.03], color),
    );
    this.#top = part(top, this.#skin, [0, 1.3, 0]);
    this.#legs = [-0.16, 0.16].map((x) => part(leg, this.#skin, [x, 0.72, 0]));
    this.#tag = nameTag(name, color);
    this.add(part(torso, this.#skin), this.#top, ...this.#legs, this.#shield, this.#tag);
  }

  pose({ pos, yaw, pitch, hp, mine }: Entity<Fighter>, shielded: boolean, seconds: number): void {
    const step = Math.min(0.5, new Vector3(pos.x, this.position.y, pos.z).distanceTo(this.position));
    this.#stride += step * 1.9;
    this.#swing += ((step > seconds ? 0.8 : 0) - this.#swing) * Math.min(1, seconds * 12);
    for (const leg of this.#legs) leg.rotation.x = Math.sin(this.#stride) * this.#swing * Math.sign(leg.position.x);
    this.position.copy(pos);
    this.rotation.y = yaw;
    this.#top.rotation.x = pitch * 0.7;
    this.#shield.visible = shielded;
    // It flashes when it is hit, and always glows a little, to be easy to see in the shade.
    this.#skin.emissiveIntensity = hp < this.#hp ? 3 : Math.max(0.12, this.#skin.emissiveIntensity - seconds * 16);
    this.#hp = hp;
    this.visible = hp > 0 && !mine;
  }

  discard(): void {
    this.removeFromParent();
    for (const mesh of this.children) if (mesh instanceof Mesh && mesh !== this.#shield) mesh.geometry.dispose();
    for (const resource of [this.#skin, this.#tag.material, this.#tag.material.map]) resource?.dispose();
  }
}

function nameTag(name: string, color: string): Sprite {
  const map = texture(256, 48, (pen) => {
    Object.assign(pen, { font: "700 32px system-ui", textAlign: "center", lineWidth: 6, lineJoin: "round" });
    Object.assign(pen, { strokeStyle: "#0d1117", fillStyle: color });
    pen.strokeText(name, 128, 34, 248);
    pen.fillText(name, 128, 34, 248);
  });
  const tag = new Sprite(new SpriteMaterial({ map, sizeAttenuation: false, depthWrite: false }));
  tag.scale.set(0.26, 0.049, 1);
  tag.center.y = 0;
  tag.position.y = 1.95;
  return tag;
}

/** Draws everyone but the player, who looks out through the camera. In a replay, that can become anyone. */
export function showFighters(room: ArenaRoom, scene: Scene): void {
  const figures = new Map<Entity<Fighter>, Figure>();
  room.onDepart("fighter", (fighter) => {
    figures.get(fighter)?.discard();
    figures.delete(fighter);
  });
  room.onFrame((seconds) => {
    for (const fighter of room.entities("fighter")) {
      const team = teamOf(room, fighter.owner);
      let figure = figures.get(fighter);
      if (figure?.team !== team) {
        figure?.discard();
        figure = new Figure(team, room.player(fighter.owner)?.name ?? "");
        figures.set(fighter, figure);
        scene.add(figure);
      }
      figure.pose(fighter, room.tick < fighter.shieldedUntil, seconds);
    }
  });
}
