import { BoxGeometry, Color, InstancedMesh, MeshBasicMaterial, Object3D, type Scene, Vector3 } from "three";
import type { Vec3 } from "tickwire/arena";
import { type ArenaRoom, fighterIn, teamColor, teamOf } from "./room";

/** A glowing box that shrinks away: a spark, a piece of wreckage, or a long thin tracer. */
interface Shard {
  readonly pose: Object3D;
  readonly color: Color;
  readonly width: number;
  readonly seconds: number;
  /** Tracers have none. */
  readonly vel?: Vector3;
  age: number;
}

const mostShards = 300;

/** Draws shots and explosions, all in one mesh. */
export function showEffects(room: ArenaRoom, scene: Scene, muzzle: Object3D): void {
  const mesh = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), mostShards);
  mesh.setColorAt(0, new Color());
  mesh.frustumCulled = false;
  scene.add(mesh);
  let shards: Shard[] = [];
  const add = (shard: Omit<Shard, "age">) => shards.length < mostShards && shards.push({ ...shard, age: 0 });

  const burst = (at: Vec3, count: number, width: number, color: string) => {
    for (let i = 0; i < count; i++) {
      const pose = new Object3D();
      pose.position.copy(at);
      pose.quaternion.random();
      const vel = new Vector3().randomDirection().multiplyScalar(2 + Math.random() * 4);
      add({ pose, vel: vel.setY(vel.y + 2), width, seconds: 0.2 + width * 3, color: new Color(color) });
    }
  };

  room.on("shot", ({ seat, to, hit }) => {
    const shooter = fighterIn(room, seat);
    if (!shooter) return;
    const from = new Vector3().copy(shooter.pos).setY(shooter.pos.y + 1.3);
    if (shooter.mine) muzzle.getWorldPosition(from);
    from.lerp(to, Math.min(1, 0.6 / from.distanceTo(to)));
    const pose = new Object3D();
    pose.position.lerpVectors(from, to, 0.5);
    pose.lookAt(to.x, to.y, to.z);
    pose.scale.z = from.distanceTo(to);
    add({ pose, width: shooter.mine ? 0.025 : 0.06, seconds: 0.16, color: new Color(teamColor(teamOf(room, seat))) });
    burst(to, hit ? 8 : 4, hit ? 0.1 : 0.06, hit ? "#ffffff" : "#ffe08a");
  });
  room.on("kill", ({ victim, at }) => {
    if (victim === room.seat) return; // the pieces would fill the screen
    burst(at, 18, 0.3, teamColor(teamOf(room, victim)));
    burst(at, 12, 0.2, "#2b3240");
  });

  room.onFrame((seconds) => {
    shards = shards.filter((shard) => shard.age < shard.seconds);
    for (const [i, shard] of shards.entries()) {
      const { pose, vel } = shard;
      const width = shard.width * (1 - shard.age / shard.seconds);
      pose.scale.set(width, width, vel ? width : pose.scale.z);
      pose.updateMatrix();
      mesh.setMatrixAt(i, pose.matrix);
      mesh.setColorAt(i, shard.color);
      if (vel) pose.position.addScaledVector(vel.setY(vel.y - 12 * seconds), seconds);
      shard.age += seconds;
    }
    mesh.count = shards.length;
    mesh.instanceMatrix.needsUpdate = mesh.instanceColor!.needsUpdate = true;
  });
}
