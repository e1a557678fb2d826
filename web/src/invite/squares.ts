import { encode } from "uqr";

/** A QR code's side, and its dark squares as an SVG path. */
export function squaresFor(text: string): { size: number; path: string } {
  const { size, data } = encode(text, { border: 3, ecc: "M" });
  return { size, path: data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("") };
}
