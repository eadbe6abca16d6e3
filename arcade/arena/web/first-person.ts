import {
  type BufferGeometry,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  OctahedronGeometry,
  type PerspectiveCamera,
} from "three";
import { eyeHeight } from "tickwire/arena";
import type { Controls } from "./controls";
import { type ArenaRoom, fighterIn, teamColor, teamOf } from "./room";
import { block, merge, paint, rifle } from "./shapes";

/** Puts the camera in the player's head and a rifle in front of it. Returns the rifle's muzzle. */
export function firstPerson(room: ArenaRoom, camera: PerspectiveCamera, controls: Controls): Object3D {
  // It is small and near, so that it never pokes through a wall.
  const gun = new Mesh(heldRifle(teamColor(0)), paint());
  gun.scale.setScalar(0.22);
  const muzzle = new Mesh(new OctahedronGeometry(0.11), new MeshBasicMaterial({ color: "#fff3b0" }));
  muzzle.position.z = -0.72;
  camera.add(gun.add(muzzle));

  let team = 0;
  let recoil = 0;
  let stride = 0;
  let fallen = 0;
  room.on("shot", ({ seat }) => {
    if (seat === room.seat) recoil = 1;
  });

  room.onFrame((seconds) => {
    const me = fighterIn(room, room.seat);
    const inPlay = me && (room.match.phase === "playing" || room.match.phase === "countdown");
    gun.visible = Boolean(inPlay && me.hp > 0);
    if (!inPlay) return circle(camera);

    if (team !== teamOf(room, room.seat)) {
      team = teamOf(room, room.seat);
      gun.geometry.dispose();
      gun.geometry = heldRifle(teamColor(team));
    }
    fallen = me.hp > 0 ? 0 : Math.min(1, fallen + seconds * 3);
    camera.position.copy(me.pos).y += eyeHeight - fallen * 1.1;
    // The angles come straight from the controls: even a predicted one would be up to a tick late.
    camera.rotation.set(controls.pitch, controls.yaw, fallen * 0.4);

    if (me.grounded) stride += Math.hypot(me.vel.x, me.vel.z) * seconds;
    const [aside, below] = camera.aspect < 1 ? [0.055, 0.16] : [0.1, 0.085];
    gun.position.set(aside + Math.sin(stride) * 0.003, Math.sin(stride * 2) * 0.002 - below, -0.19 + recoil * 0.025);
    gun.rotation.x = recoil * 0.08;
    muzzle.visible = recoil > 0.7;
    recoil = Math.max(0, recoil - seconds * 6);
  });
  return muzzle;
}

function heldRifle(color: string): BufferGeometry {
  const arm = merge(block([0.12, 0.12, 0.14], [0, 0, 0], "#59647a"), block([0.14, 0.14, 0.8], [0, 0, 0.47], color));
  return merge(rifle(color), arm.rotateX(0.5).rotateY(0.3).translate(0, -0.14, 0.04));
}

/** Flies round the arena, between matches. */
function circle(camera: PerspectiveCamera): void {
  const angle = performance.now() / 15000;
  camera.position.set(Math.sin(angle) * 26, 13, Math.cos(angle) * 19);
  camera.lookAt(0, 2, 0);
}
