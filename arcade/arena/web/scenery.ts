import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  ConeGeometry,
  LinearMipmapLinearFilter,
  LinearMipmapNearestFilter,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PlaneGeometry,
  type Scene,
  SphereGeometry,
  Vector3,
} from "three";
import { blue, type Level, red, type Solid } from "tickwire/arena";
import type { Quality } from "./quality";
import { teamColor } from "./room";
import { merge, tint } from "./shapes";
import { light, strength, towardsSun } from "./stage";
import { floorTexture, plateTexture } from "./textures";

const looks: Record<string, string> = { wall: "#c9cfdb", deck: "#86a0a8", ramp: "#e8c25a", crate: "#c98a4b" };
const plateSide = 2;

/** Adds the level, the mountains and the sky, as three meshes. */
export function buildScenery(scene: Scene, level: Level): { setQuality(quality: Quality): void } {
  const { min, max } = level.floor;
  const ground = new PlaneGeometry(max.x - min.x, max.y - min.y).rotateX(-Math.PI / 2);
  const shapes = merge(...level.solids.filter(({ look }) => look !== "floor").map(solidShape));
  const [floor, solids] = [new Mesh(), new Mesh()];
  floor.receiveShadow = solids.receiveShadow = solids.castShadow = true;
  floor.renderOrder = 1; // what is mostly hidden comes last, so that fewer pixels are painted twice
  scene.add(floor, solids, backdrop());

  let painted: boolean | undefined;
  return {
    setQuality({ shadowMap }) {
      if (painted === (shadowMap === 0)) return;
      painted = shadowMap === 0;
      const dress = (mesh: Mesh, shape: BufferGeometry, map: ReturnType<typeof plateTexture>) => {
        map.anisotropy = painted ? 1 : 8;
        map.minFilter = painted ? LinearMipmapNearestFilter : LinearMipmapLinearFilter;
        mesh.geometry = painted ? withLightPainted(shape) : shape;
        mesh.material = new (painted ? MeshBasicMaterial : MeshLambertMaterial)({ map, vertexColors: true });
      };
      dress(floor, tint(ground, "#fff"), floorTexture(level, painted));
      dress(solids, shapes, plateTexture());
    },
  };
}

function solidShape({ box: { min, max }, uphill, look }: Solid): BufferGeometry {
  const size = new Vector3().subVectors(max, min);
  const shape = new BoxGeometry().toNonIndexed();
  const corners = shape.getAttribute("position");
  for (let i = 0; i < corners.count; i++) {
    if (corners.getX(i) * uphill.x + corners.getZ(i) * uphill.y < 0) corners.setY(i, -0.5); // a ramp's foot
  }
  shape.translate(0.5, 0.5, 0.5).scale(size.x, size.y, size.z);

  // Each face gets a whole number of plates.
  const [normals, uvs] = [shape.getAttribute("normal"), shape.getAttribute("uv")];
  const plates = (along: number, whole: number) => (along / whole) * Math.max(1, Math.round(whole / plateSide));
  for (let i = 0; i < corners.count; i++) {
    const [x, y, z] = [
      plates(corners.getX(i), size.x),
      plates(corners.getY(i), size.y),
      plates(corners.getZ(i), size.z),
    ];
    uvs.setXY(i, Math.abs(normals.getX(i)) > 0.5 ? z : x, Math.abs(normals.getY(i)) > 0.5 ? z : y);
  }
  shape.translate(min.x, min.y, min.z).computeVertexNormals();
  const color = new Color(looks[look] ?? teamColor(min.x < 0 ? blue : red));
  return tint(shape, (i) => color.clone().multiplyScalar(corners.getY(i) > 0 ? 1 : 0.7));
}

/** Returns a copy of a shape with the stage's lights worked into its colours. */
function withLightPainted(shape: BufferGeometry): BufferGeometry {
  return tint(shape.clone(), (i) => {
    const normal = new Vector3().fromBufferAttribute(shape.getAttribute("normal"), i);
    const sun = light.sun.clone().multiplyScalar(strength.sun * Math.max(0, normal.dot(towardsSun)));
    const sky = new Color().lerpColors(light.ground, light.sky, (1 + normal.y) / 2).multiplyScalar(strength.sky);
    const color = new Color().fromBufferAttribute(shape.getAttribute("color"), i);
    return color.multiply(sun.add(sky)).multiplyScalar(1 / Math.PI);
  });
}

function backdrop(): Mesh {
  const [haze, zenith] = [new Color("#ffdcb8"), new Color("#3f7fd9")];
  const dome = new SphereGeometry(400, 16, 16).toNonIndexed().scale(1, 1, -1);
  const height = (shape: BufferGeometry, i: number) => Math.max(0, shape.getAttribute("position").getY(i));
  const sky = (i: number) => haze.clone().lerp(zenith, Math.min(1, height(dome, i) / 260) ** 0.6);
  tint(dome, (i) => (dome.getAttribute("position").getY(i) < -1 ? new Color("#a98f86") : sky(i)));

  const mountains = Array.from({ length: 26 }, (_, n) => {
    const [tall, far] = [50 + ((n * 37) % 45), 230 + ((n * 53) % 70)];
    const peak = new ConeGeometry(tall * 1.1, tall, 5, 1, true).toNonIndexed().rotateY(n);
    peak.translate(Math.cos(n * 2.4) * far, tall / 2 - 5, Math.sin(n * 2.4) * far).computeVertexNormals();
    const sunlit = (i: number) => new Vector3().fromBufferAttribute(peak.getAttribute("normal"), i).dot(towardsSun);
    const rock = (i: number) => new Color("#56639b").lerp(new Color("#e2b6a8"), Math.max(0, sunlit(i) - 0.2));
    return tint(peak, (i) => rock(i).lerp(haze, height(peak, i) > 0 ? 0.05 : 0.45));
  });
  const mesh = new Mesh(merge(...mountains, dome), new MeshBasicMaterial({ vertexColors: true }));
  mesh.renderOrder = 2;
  return mesh;
}
