import { Group, Mesh, MeshBasicMaterial, type Scene, SphereGeometry, TorusGeometry } from "three";
import type { ArenaRoom } from "./room";
import { block, merge, paint, part, tint } from "./shapes";

const glow = (color: string) => new MeshBasicMaterial({ color });
/** By steer.Mode: patrolling, chasing, attacking, fleeing. */
const eyeColors = ["#6dffc4", "#ffb02e", "#ff2a1c", "#8fb4ff"].map(glow);
const eyeShape = new SphereGeometry(0.27, 8, 6).translate(0, -0.08, -0.32);
const hullShape = merge(
  tint(new SphereGeometry(0.5, 10, 6).scale(1, 0.7, 1), "#aab4c8"),
  block([1.1, 0.08, 0.24], [0, 0.08, 0], "#ffc53d"),
  block([0.06, 0.34, 0.4], [0, 0.3, 0.4], "#ffc53d"),
  ...[-0.76, 0.76].map((x) =>
    tint(new TorusGeometry(0.28, 0.08, 4, 10).rotateX(Math.PI / 2).translate(x, 0.08, 0), "#ffc53d"),
  ),
);
const hullSkin = paint();
const boltShape = new SphereGeometry(0.17, 8, 6);
const boltSkin = glow("#ff8a1c");

export function showDrones(room: ArenaRoom, scene: Scene): void {
  room.track("drone", {
    arrive() {
      const eye = new Mesh(eyeShape, eyeColors[0]);
      const body = new Group().add(part(hullShape, hullSkin), eye);
      scene.add(body);
      return { body, eye };
    },
    update({ body, eye }, { pos, rot, mode }) {
      body.position.copy(pos);
      body.quaternion.set(rot.x, rot.y, rot.z, rot.w);
      eye.material = eyeColors[mode] ?? eye.material;
    },
    depart: ({ body }) => body.removeFromParent(),
  });
  room.track("bolt", {
    arrive() {
      const ball = new Mesh(boltShape, boltSkin);
      scene.add(ball);
      return ball;
    },
    update: (ball, { pos }) => ball.position.copy(pos),
    depart: (ball) => ball.removeFromParent(),
  });
}
