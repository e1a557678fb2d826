export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where a card lies: its centre, its width, and its tilt in degrees. */
export interface Pose {
  x: number;
  y: number;
  width: number;
  angle: number;
}

/** A card's height over its width. */
export const CARD_ASPECT = 1.5;

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export const styleOf = ({ x, y, width, height }: Box) => ({
  left: `${x}px`,
  top: `${y}px`,
  width: `${width}px`,
  height: `${height}px`,
});

/** Moves a card of this `width`, which sits in the stage's corner, to a pose. */
export const transformTo = (pose: Pose, width = pose.width): string =>
  `translate(${pose.x - width / 2}px, ${pose.y - (width * CARD_ASPECT) / 2}px) rotate(${pose.angle}deg) scale(${pose.width / width})`;

export const cardStyle = (pose: Pose) => ({ "--card": `${pose.width}px`, transform: transformTo(pose) });
