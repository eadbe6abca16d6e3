import Phaser from "phaser";
import { bulletDamage } from "tickwire/tanks";
import { Layer, makeTextures, sprite } from "./art";
import { FollowingCamera } from "./camera";
import { readControls } from "./controls";
import { Effects } from "./effects";
import { myTank, type TanksRoom } from "./room";
import { playSounds } from "./sounds";
import { TankSprite } from "./tank";
import { addTerrain } from "./terrain";

/** Connects the room to Phaser: a sprite for each entity, and an effect for each event. */
export class BattleScene extends Phaser.Scene {
  constructor(private readonly room: TanksRoom) {
    super("battle");
  }

  create(): void {
    const { room } = this;
    makeTextures(this, room.game.maxPlayers);
    addTerrain(this, room.level);
    const effects = new Effects(this);
    const camera = new FollowingCamera(this, room.level.bounds);
    const controls = readControls(this.game.canvas, camera);

    room.onFrame((seconds) => {
      const tank = myTank(room);
      const followed = tank ?? room.entities("tank")[0];
      if (followed) camera.follow(followed.pos, seconds);
      if (tank) room.input(controls(tank));
    });

    const tankInSeat = new Map<number, TankSprite>();
    room.track("tank", {
      arrive: (tank) => {
        const tankSprite = new TankSprite(this, effects, tank);
        tankInSeat.set(tank.owner, tankSprite);
        return tankSprite;
      },
      update: (tankSprite, tank) => tankSprite.update(room.player(tank.owner)?.name ?? ""),
      depart: (tankSprite) => tankSprite.destroy(),
    });
    room.track("bullet", {
      arrive: (bullet) => sprite(this, "bullet", Layer.Bullets).setOrigin(0.9, 0.5).setRotation(bullet.heading),
      update: (image, bullet) => image.setPosition(bullet.pos.x, bullet.pos.y),
      depart: (image) => image.destroy(),
    });
    room.track("crate", {
      arrive: (crate) => sprite(this, "crate", Layer.Obstacles).setPosition(crate.pos.x, crate.pos.y),
      update: (image, crate) => image.setTexture(crate.hp > bulletDamage ? "crate" : "cracked-crate"),
      depart: (image) => image.destroy(),
    });

    room.on("shot", ({ seat, pos, aim }) => {
      effects.muzzleFlash(pos, aim);
      tankInSeat.get(seat)?.recoil();
      if (seat === room.seat) camera.shake(3);
    });
    room.on("impact", ({ pos }) => effects.impact(pos));
    room.on("smash", ({ pos }) => effects.splinter(pos));
    room.on("kill", ({ pos }) => {
      effects.explode(pos);
      if (camera.shows(pos)) camera.shake(14);
    });
    playSounds(room);
  }
}
