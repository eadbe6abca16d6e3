import { CircleGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, type Object3D, type Scene } from "three";
import type { Level, Vec3 } from "tickwire/arena";
import type { ArenaRoom } from "./room";

/** Puts a dark disc under each fighter and drone, for the qualities that cast no shadows. */
export function blobShadows(room: ArenaRoom, scene: Scene): Object3D {
  const disc = new CircleGeometry(0.5, 10).rotateX(-Math.PI / 2);
  const shade = new MeshBasicMaterial({ color: "#16234d", transparent: true, opacity: 0.45, depthWrite: false });
  const blobs = new InstancedMesh(disc, shade, room.game.maxPlayers + room.options.drones);
  blobs.frustumCulled = false;
  scene.add(blobs);

  const place = new Matrix4();
  room.onFrame(() => {
    const casters = [...room.entities("fighter").filter(({ hp, mine }) => hp > 0 && !mine), ...room.entities("drone")];
    blobs.count = Math.min(casters.length, blobs.instanceMatrix.count);
    for (const [i, { pos }] of casters.entries()) {
      blobs.setMatrixAt(i, place.makeTranslation(pos.x, topUnder(room.level, pos) + 0.03, pos.z));
    }
    blobs.instanceMatrix.needsUpdate = true;
  });
  return blobs;
}

/** The highest flat top under a point. On a ramp that is the floor, so the ramp hides the disc. */
function topUnder({ solids }: Level, { x, y, z }: Vec3): number {
  let top = 0;
  for (const { box, uphill } of solids) {
    const isOver = box.min.x < x && x < box.max.x && box.min.z < z && z < box.max.z && box.max.y < y + 0.1;
    if (isOver && !uphill.x && !uphill.y) top = Math.max(top, box.max.y);
  }
  return top;
}
