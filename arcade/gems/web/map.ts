import type { Point, Room } from "tickwire";
import { ballRadius, type Types } from "tickwire/gems";
import { disc, label, ring, sharpContext } from "../../web/shared/canvas";
import { find, setText } from "../../web/shared/dom";
import type { Flourishes } from "../../web/shared/flourishes";
import { drawBall, drawGem, drawJoints } from "./art";

/** Yields each place where something shows: near an edge, it also pokes in at the opposite one. */
function* copies({ x, y }: Point, reach: number, size: number): Iterable<Point> {
  const along = (value: number) => [value - size, value, value + size].filter((v) => v > -reach && v < size + reach);
  for (const copyX of along(x)) for (const copyY of along(y)) yield { x: copyX, y: copyY };
}

/** The map as one player sees it. */
export class MapView {
  readonly #context: CanvasRenderingContext2D;
  readonly #caption: HTMLElement;
  /** Where this player has looked for the present gem. */
  readonly #searched = Object.assign(document.createElement("canvas"), { width: 200, height: 200 }).getContext("2d")!;
  #hunt = "";

  constructor(
    private readonly figure: HTMLElement,
    private readonly flourishes: Flourishes,
  ) {
    this.#context = sharpContext(find("canvas", HTMLCanvasElement, figure));
    this.#caption = find("figcaption", HTMLElement, figure);
  }

  /** With no room, the map is hidden. */
  draw(room: Room<Types> | undefined, hint: string): void {
    this.figure.hidden = !room;
    if (!room) return;
    const context = this.#context;
    const size = room.options.mapSize;
    const scale = context.canvas.width / size;
    const me = room.player(room.seat);
    const caption = me ? `${me.name} · ${hint}` : "Watching. Only the players can see the gem.";
    setText(this.#caption, room.replay ? "A replay shows the gem, also where no light falls." : caption);

    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.fillStyle = me ? "#0a0f1c" : "#16233d";
    context.fillRect(0, 0, size, size);
    const ball = room.entities("ball").find(({ mine }) => mine);
    if (ball) this.#drawLight(room, ball.pos);
    drawJoints(context, size);
    for (const gem of room.entities("gem")) {
      for (const at of copies(gem.pos, 60, size)) drawGem(context, at, performance.now() / 1000);
    }
    this.#drawBalls(room);
    this.flourishes.draw(context);
  }

  #drawLight(room: Room<Types>, from: Point): void {
    const context = this.#context;
    const searched = this.#searched;
    const { mapSize, viewDistance } = room.options;
    const hunt = `${room.match.round}:${room.state.taken}`;
    const scale = searched.canvas.width / mapSize;
    const lights = [...copies(from, viewDistance, mapSize)];
    searched.setTransform(scale, 0, 0, scale, 0, 0);
    if (hunt !== this.#hunt) searched.clearRect(0, 0, mapSize, mapSize);
    this.#hunt = hunt;
    for (const at of lights) disc(searched, at, viewDistance * 0.95, "#15213a");
    context.drawImage(searched.canvas, 0, 0, mapSize, mapSize);

    for (const at of lights) {
      const light = context.createRadialGradient(at.x, at.y, 0, at.x, at.y, viewDistance);
      light.addColorStop(0, "#6b6a72");
      light.addColorStop(0.45, "#3d4866");
      light.addColorStop(1, "#263659");
      disc(context, at, viewDistance, light);
      ring(context, at, viewDistance, "#ffe2b0aa", mapSize / 400);
    }
  }

  #drawBalls(room: Room<Types>): void {
    const context = this.#context;
    const size = room.options.mapSize;
    const textSize = (12 * size) / context.canvas.clientWidth;
    for (const ball of room.entities("ball")) {
      const player = room.player(ball.owner);
      context.globalAlpha = player?.dropped ? 0.4 : 1;
      for (const at of copies(ball.pos, 100, size)) {
        drawBall(context, at, ball.mine);
        const above = { x: at.x, y: at.y - ballRadius - textSize };
        if (player && !ball.mine) label(context, player.name, above, textSize, "#c3cbd9");
      }
    }
    context.globalAlpha = 1;
  }
}
