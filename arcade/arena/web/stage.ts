import { Color, DirectionalLight, HemisphereLight, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import type { Quality } from "./quality";

export const towardsSun = new Vector3(0.45, 0.72, 0.53).normalize();
export const light = { sun: new Color("#ffe9c9"), sky: new Color("#bcd2fa"), ground: new Color("#bfb0a8") };
export const strength = { sun: 2.4, sky: 2.1 };

/** The scene, its lights, and the canvas that it is drawn on. */
export class Stage {
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(72, 1, 0.05, 500);
  readonly #sun = new DirectionalLight(light.sun, strength.sun);
  readonly #view: HTMLElement;
  #renderer: WebGLRenderer | undefined;
  #quality: Quality | undefined;

  constructor(view: HTMLElement) {
    this.#view = view;
    this.camera.rotation.order = "YXZ";
    this.#sun.position.copy(towardsSun).multiplyScalar(60);
    Object.assign(this.#sun.shadow.camera, { left: -39, right: 39, top: 34, bottom: -30, near: 15, far: 100 });
    this.#sun.shadow.normalBias = 0.08;
    this.scene.add(this.camera, this.#sun, new HemisphereLight(light.sky, light.ground, strength.sky));
    new ResizeObserver(() => this.#fit()).observe(view);
  }

  setQuality(quality: Quality): void {
    const before = this.#quality;
    this.#quality = quality;
    if (quality.antialias !== before?.antialias || quality.shadowMap !== before.shadowMap) this.#restart(quality);
    this.#fit();
  }

  /** Starts again on a new canvas, since a canvas cannot change its antialiasing. */
  #restart({ antialias, shadowMap }: Quality): void {
    this.#sun.shadow.map?.dispose();
    this.#sun.shadow.map = null;
    this.#sun.shadow.mapSize.setScalar(shadowMap);
    this.#sun.castShadow = shadowMap > 0;
    this.#renderer?.dispose();
    this.#renderer?.forceContextLoss();
    this.#renderer = undefined;
    try {
      this.#renderer = new WebGLRenderer({ antialias });
    } catch {
      this.#view.replaceChildren("Arena needs WebGL 2, which this browser has turned off or lacks.");
      return;
    }
    this.#renderer.shadowMap.enabled = shadowMap > 0;
    this.#view.replaceChildren(this.#renderer.domElement);
  }

  #fit(): void {
    const { clientWidth: width, clientHeight: height } = this.#view;
    if (!this.#quality || width * height === 0) return;
    const density = Math.min(devicePixelRatio, Math.sqrt(this.#quality.pixels / (width * height)));
    this.#renderer?.setDrawingBufferSize(width, height, density);
    this.camera.aspect = width / height;
    this.camera.fov = width < height ? 95 : 68;
    this.camera.updateProjectionMatrix();
  }

  draw(): void {
    this.#renderer?.render(this.scene, this.camera);
  }
}
