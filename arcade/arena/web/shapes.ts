import { BoxGeometry, BufferAttribute, type BufferGeometry, Color, Mesh, MeshLambertMaterial } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

type Triple = readonly [x: number, y: number, z: number];

/** Colours a shape's corners, so that shapes of many colours can be merged and drawn at once. */
export function tint(shape: BufferGeometry, colorAt: string | ((corner: number) => Color)): BufferGeometry {
  const colors = new BufferAttribute(new Float32Array(shape.getAttribute("position").count * 3), 3);
  for (let corner = 0; corner < colors.count; corner++) {
    const { r, g, b } = typeof colorAt === "string" ? new Color(colorAt) : colorAt(corner);
    colors.setXYZ(corner, r, g, b);
  }
  return shape.setAttribute("color", colors);
}

export function block(size: Triple, at: Triple, color: string): BufferGeometry {
  return tint(new BoxGeometry(...size).translate(...at), color);
}

export function merge(...shapes: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(shapes);
}

/** A lit material for tinted shapes. Raise its `emissive` to make it flash. */
export function paint(): MeshLambertMaterial {
  return new MeshLambertMaterial({ vertexColors: true });
}

export function part(shape: BufferGeometry, material: MeshLambertMaterial, at: Triple = [0, 0, 0]): Mesh {
  const mesh = new Mesh(shape, material);
  mesh.position.set(...at);
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

/** A rifle that points along -Z, with its muzzle 0.62 in front of its grip. */
export function rifle(color: string): BufferGeometry {
  return merge(
    block([0.09, 0.11, 0.5], [0, 0, -0.1], "#59647a"),
    block([0.11, 0.05, 0.3], [0, 0.045, -0.22], "#e4e9f2"),
    block([0.115, 0.02, 0.34], [0, 0, -0.16], color),
    block([0.04, 0.04, 0.26], [0, 0.01, -0.47], "#2b3240"),
    block([0.06, 0.06, 0.05], [0, 0.01, -0.6], color),
    block([0.02, 0.04, 0.04], [0, 0.085, -0.33], "#2b3240"),
    block([0.06, 0.16, 0.08], [0, -0.12, 0.03], "#2b3240"),
  );
}
